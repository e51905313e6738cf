//! Fetching over HTTP. Every address is on the loopback interface, and every credential is static.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::host::{Host, Reply};
use super::{Builder, assert_failed, path_in, unrelated};
use crate::support::{Project, Run, contents, files_under};

const TOKEN: &str = "a-token-to-keep-quiet";

/// A builder that has published, and the URL of its registry on a host.
fn hosted() -> (Builder, Host, String) {
    let builder = Builder::new();
    builder.publish();
    let host = Host::start(builder.project.beside(""));
    let url = format!("{}/registry/", host.url);
    (builder, host, url)
}

#[test]
fn a_token_opens_a_static_host_and_is_never_printed() {
    let (builder, host, url) = hosted();
    builder.commit("unpublished");
    let (clone, root) = (builder.clone_elsewhere(), builder.project.beside(""));
    let fetch = |token| Run::of(clone.command(&["fetch", "--from", &url]).env("SNAPDEX_REGISTRY_TOKEN", token));
    for (status, cause) in [(401, "denied access"), (403, "denied access"), (400, "failed")] {
        host.set_rule(move |_| Reply::Status(status));
        let run = fetch(TOKEN);
        assert_failed(&run, 2, cause);
        assert!(!run.stderr.contains(TOKEN), "{run:?}");
    }
    // As a bucket that may not be listed does, it denies what it lacks.
    host.set_rule(move |request| {
        let is_allowed = request.authorization == format!("Bearer {TOKEN}") && root.join(&request.path).exists();
        if is_allowed { Reply::File } else { Reply::Status(403) }
    });
    assert_failed(&fetch(""), 2, "SNAPDEX_REGISTRY_TOKEN");
    assert_eq!(fetch(TOKEN).code, 0);
    assert!(contents(&clone.beside("store")).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains(TOKEN)));

    for url in [url.replace("//", &format!("//user:{TOKEN}@")), format!("{url}?token={TOKEN}")] {
        let error = clone.error(&["fetch", "--from", &url]);
        assert!(error.contains("credentials go in the environment") && !error.contains(TOKEN));
    }
    assert!(builder.project.error(&["publish", "--to", &url]).contains("only read"));
}

#[test]
fn each_cloud_is_read_with_its_own_credentials() {
    let (builder, host, _) = hosted();
    let (snapshot, endpoint) = (builder.sign(), host.url.as_str());
    let amazon = [("AWS_ENDPOINT_URL", endpoint), ("AWS_ACCESS_KEY_ID", TOKEN), ("AWS_SECRET_ACCESS_KEY", "secret")];
    let google = [("GOOGLE_BASE_URL", endpoint), ("GOOGLE_BEARER_TOKEN", TOKEN)];
    let azure =
        [("AZURE_STORAGE_ENDPOINT", endpoint), ("AZURE_STORAGE_TOKEN", TOKEN), ("AZURE_STORAGE_ACCOUNT_NAME", "a")];
    host.set_rule(|request| if request.authorization.contains(TOKEN) { Reply::File } else { Reply::Status(403) });
    for (url, variables) in [("s3://registry", &amazon[..]), ("gs://registry", &google), ("az://registry", &azure)] {
        let reader = Project::new("");
        let run = Run::of(reader.command(&["fetch", "--from", url, "--out", "../out"]).envs(variables.iter().copied()));
        assert_eq!(run.code, 0, "{run:?}");
        assert_eq!(contents(&reader.beside("out")), contents(&snapshot));
    }
}

#[test]
fn passing_failures_are_retried() {
    let (_builder, host, url) = hosted();
    let mut failed = HashSet::new();
    host.set_rule(move |request| match failed.insert(request.path.clone()) {
        true if failed.len() % 2 == 0 => Reply::Status(503),
        true => Reply::Cut,
        false => Reply::File,
    });
    let reader = Project::new("");
    reader.stdout(&["fetch", "--from", &url]);
    reader.stdout(&["verify"]);
}

#[test]
fn a_cut_connection_installs_nothing_and_the_next_run_goes_on() {
    let (builder, host, url) = hosted();
    let snapshot = builder.sign();
    let last = builder.object(&snapshot, "trigrams.arrow").file_name().unwrap().to_owned();
    for (more, is_spoiled) in [(&[][..], false), (&["--out", "../out"], true)] {
        let (reader, fetch, last) = (unrelated(), [&["fetch", "--from", &url][..], more].concat(), last.clone());
        let id = reader.json(&["verify"])["id"].clone();
        host.set_rule(move |request| if Path::new(&request.path).ends_with(&last) { Reply::Cut } else { Reply::File });
        assert_failed(&reader.run(&fetch), 2, "goes on where it stopped");
        assert!(reader.json(&["verify"])["id"] == id && !reader.beside("out").exists());

        let downloads = || {
            let files = files_under(&reader.beside("")).into_iter().map(|path| reader.beside("").join(path));
            Vec::from_iter(files.filter(|path| path.parent().unwrap().ends_with("downloads")))
        };
        let content = builder.object(&snapshot, "content.zst").file_name().unwrap().to_str().unwrap().to_owned();
        let kept = downloads().into_iter().find(|path| path.ends_with(&content[..64])).unwrap();
        if is_spoiled {
            fs::write(&kept, vec![0; fs::read(&kept).unwrap().len()]).unwrap();
        }
        let is_refused = move |path: &str| !is_spoiled && path.ends_with(&content);
        host.set_rule(move |request| if is_refused(&request.path) { Reply::Status(400) } else { Reply::File });
        assert_eq!(contents(&path_in(&reader.json(&fetch))), contents(&snapshot));
        assert!(downloads().is_empty());
    }
}

#[test]
fn a_file_of_several_pieces_resumes_at_the_piece_that_failed() {
    let (builder, host, url) = hosted();
    let mut random = fastrand::Rng::with_seed(1);
    // A model's table is the cheapest way to a large file.
    let words = Vec::from_iter((0..80_000).map(|_| String::from_iter((0..8).map(|_| random.lowercase()))));
    let model = snapdex_embed::testing::TinyModel::new(&[&Vec::from_iter(words.iter().map(String::as_str))]);
    model.write(&builder.project.beside("model")).unwrap();
    let snapshot = path_in(&builder.project.json(&["index", "--model", "../model"]));
    builder.project.stdout(&["sign", "--key", "../key"]);
    builder.project.stdout(&["publish", "--to", &builder.registry]);
    let first = builder.object(&snapshot, "tokens.bin").file_name().unwrap().to_str().unwrap().to_owned();

    let reader = Project::new("");
    host.set_rule(|request| if request.path.ends_with(".1.zst") { Reply::Status(400) } else { Reply::File });
    assert_failed(&reader.run(&["fetch", "--from", &url]), 2, ".1.zst");
    host.set_rule(move |request| if request.path.ends_with(&first) { Reply::Status(400) } else { Reply::File });
    assert!(contents(&path_in(&reader.json(&["fetch", "--from", &url]))) == contents(&snapshot));
}

/// A host that notes the path of each request, and has no files.
fn listening(project: &Project) -> (Host, Arc<Mutex<Vec<String>>>) {
    let (host, seen) = (Host::start(project.beside("nothing")), Arc::new(Mutex::new(Vec::new())));
    let noted = seen.clone();
    host.set_rule(move |request| {
        noted.lock().unwrap().push(request.path.clone());
        Reply::Status(404)
    });
    (host, seen)
}

#[test]
fn the_address_names_the_bucket_and_no_proxy_reads_a_token() {
    let reader = Project::new("");
    let ((host, seen), (proxy, proxied)) = (listening(&reader), listening(&reader));
    let endpoint = host.url.as_str();
    let fetch = |url: &str, variables: &[(&str, &str)]| {
        let mut command = reader.command(&["fetch", "--from", url]);
        let proxies = ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "AWS_PROXY_URL"].map(|name| (name, &proxy.url));
        Run::of(command.envs(variables.iter().copied()).envs(proxies))
    };
    let amazon = [("AWS_ENDPOINT_URL", endpoint), ("AWS_ACCESS_KEY_ID", TOKEN), ("AWS_SECRET_ACCESS_KEY", "secret")];
    let google = [("GOOGLE_BASE_URL", endpoint), ("GOOGLE_BEARER_TOKEN", TOKEN)];
    let azure =
        [("AZURE_STORAGE_ENDPOINT", endpoint), ("AZURE_STORAGE_TOKEN", TOKEN), ("AZURE_STORAGE_ACCOUNT_NAME", "a")];
    let others = ["AWS_BUCKET", "AWS_BUCKET_NAME", "GOOGLE_BUCKET", "AZURE_CONTAINER_NAME"].map(|name| (name, "other"));
    let (on_host, token) = (format!("{endpoint}/named"), [("SNAPDEX_REGISTRY_TOKEN", TOKEN)]);
    for (url, variables) in
        [("s3://named", &amazon[..]), ("gs://named", &google), ("az://named", &azure), (&on_host, &token)]
    {
        assert_failed(&fetch(url, &[variables, &others].concat()), 2, "has no snapshot");
        let paths = std::mem::take(&mut *seen.lock().unwrap());
        assert!(!paths.is_empty() && paths.iter().all(|path| path.starts_with("named")), "{url}: {paths:?}");
    }
    let virtual_host = [&amazon[..], &[("AWS_VIRTUAL_HOSTED_STYLE_REQUEST", "true")]].concat();
    assert_failed(&fetch("s3://named", &virtual_host), 2, "does not name the bucket named");
    assert!(proxied.lock().unwrap().is_empty());
    fetch(&on_host, &[]);
    assert!(!proxied.lock().unwrap().is_empty(), "a request with no token may use the proxy");
}

#[test]
fn prune_works_on_a_store_that_deletes_one_object_at_a_time() {
    let project = Project::new("");
    let (host, methods) = (Host::start(project.beside("nothing")), Arc::new(Mutex::new(Vec::new())));
    let noted = methods.clone();
    host.set_rule(move |request| {
        noted.lock().unwrap().push(request.method.clone());
        if request.method == "POST" { Reply::Status(400) } else { Reply::Text("<ListBucketResult/>") }
    });
    let variables =
        [("AWS_ENDPOINT_URL", &*host.url), ("AWS_ACCESS_KEY_ID", "id"), ("AWS_SECRET_ACCESS_KEY", "secret")];
    let run = Run::of(project.command(&["prune", "--from", "s3://registry"]).envs(variables));
    assert_eq!((run.code, methods.lock().unwrap().pop().as_deref()), (0, Some("DELETE")), "{run:?}");
}
