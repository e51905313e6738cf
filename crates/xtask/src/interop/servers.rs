//! Our server and other people's, on the loopback interface.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::programs::{Conda, SYSTEM_PYTHON};
use crate::{process, workspace};

pub const ACCESS_KEY: &str = "interop";
pub const SECRET_KEY: &str = "interop-secret-key";
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends when dropped.
pub struct Server {
    process: Child,
    log: PathBuf,
    port: u16,
}

impl Server {
    /// Python's static HTTP server, which knows neither ranges nor entity tags.
    pub fn of_folder(folder: &Path, scratch: &Path) -> Result<Self> {
        let [port] = free_ports()?;
        let mut python = Command::new(SYSTEM_PYTHON);
        python.args(["-m", "http.server", "--bind", "127.0.0.1", &port.to_string()]).current_dir(folder);
        Self::start(&mut python, port, scratch.join("http.log"))
    }

    /// SeaweedFS, whose S3 gateway checks signatures and creates a bucket on first use.
    pub fn seaweedfs(scratch: &Path) -> Result<Self> {
        let credentials = json!([{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]);
        let identity = json!({"name": "interop", "credentials": credentials, "actions": ["Admin"]});
        fs::write(scratch.join("s3.json"), json!({"identities": [identity]}).to_string())?;
        let mut weed = Command::new(Conda::install()?.programs().join("weed"));
        weed.args(["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]);
        weed.args(["-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0", "-master.peers=none"]);
        weed.args(["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock"]);
        weed.arg("-filer.localSocket=filer.sock").current_dir(scratch).env_clear().env("HOME", scratch);
        let ports: [u16; 8] = free_ports()?;
        for (service, [port, grpc]) in ["s3", "master", "volume", "filer"].iter().zip(ports.as_chunks().0) {
            weed.args([format!("-{service}.port={port}"), format!("-{service}.port.grpc={grpc}")]);
        }
        Self::start(&mut weed, ports[0], scratch.join("weed.log"))
    }

    /// A `snapdex serve` command, over HTTP. It gets no token or collector from the user's environment.
    pub fn snapdex(serve: &mut Command, scratch: &Path) -> Result<Self> {
        for name in ["SNAPDEX_HTTP_TOKEN", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"] {
            if serve.get_envs().all(|(set, _)| set != name) {
                serve.env_remove(name);
            }
        }
        let [port] = free_ports()?;
        Self::start(serve.args(["--http", &port.to_string()]), port, scratch.join(format!("snapdex-{port}.log")))
    }

    /// nginx, which passes each request to the next of `replicas`, and hides no failure by trying another.
    pub fn nginx(replicas: &[Self], scratch: &Path) -> Result<Self> {
        let [port] = free_ports()?;
        let servers = String::from_iter(replicas.iter().map(|replica| format!("server 127.0.0.1:{};", replica.port)));
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|use_| format!("{use_}_temp_path tmp;"));
        let settings = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {}
                upstream snapdex {{ {servers} }}
                server {{
                    listen 127.0.0.1:{port};
                    location / {{ proxy_pass http://snapdex; proxy_http_version 1.1; proxy_next_upstream off; }}
                }}
            }}",
            folders.concat()
        );
        fs::write(scratch.join("nginx.conf"), settings)?;
        // Debian keeps it off the PATH of all but root.
        let program = Some("/usr/sbin/nginx").filter(|path| Path::new(path).exists()).unwrap_or("nginx");
        let mut nginx = Command::new(program);
        Self::start(
            nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(scratch),
            port,
            scratch.join("nginx.log"),
        )
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// What it has written so far.
    pub fn log(&self) -> Result<String> {
        workspace::read(&self.log)
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    fn start(command: &mut Command, port: u16, log: PathBuf) -> Result<Self> {
        let file = File::create(&log)?;
        let process =
            command.stdout(file.try_clone()?).stderr(file).spawn().with_context(|| process::cannot_start(command))?;
        let (mut server, start) = (Self { process, log, port }, Instant::now());
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            if server.process.try_wait()?.is_some() || start.elapsed() > PATIENCE {
                bail!("{command:?} did not start:\n{}", server.log()?);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let listeners = (0..N).map(|_| TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).collect::<Result<Vec<_>, _>>()?;
    let ports = listeners.iter().map(|listener| Ok(listener.local_addr()?.port())).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|index| ports[index]))
}
