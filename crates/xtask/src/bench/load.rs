//! Many clients at once against `serve --http`: errors, memory, and what a slow query costs the quick ones.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::table;
use super::workload::Workload;
use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::interop::Server;
use crate::process;

const CLIENTS: usize = 64;
/// Memory swings with the calls in progress, so it is averaged over each third of the run.
const SAMPLES_A_THIRD: u32 = 100;
/// From the second third to the last. In the first, caches fill.
const MAX_GROWTH: f64 = 1.1;
const SLOW_CALLS: usize = 3;
const SLOW_SECONDS: &str = "5";
/// No index helps with it and nothing matches it, so it runs until its deadline on all but a fast machine.
const SLOW_PATTERN: &str = r"(\w+\W+){30}\p{Cherokee}{9}";

#[derive(clap::Args)]
pub struct Args {
    /// A name from crates/xtask/data/workloads.toml
    #[arg(default_value = "django-5.2.7")]
    corpus: String,
    /// A snapshot of that corpus [default: a new one]
    #[arg(long, value_name = "DIR")]
    snapshot: Option<PathBuf>,
    /// How long the clients ask
    #[arg(long, value_name = "N", default_value_t = 60)]
    seconds: u64,
}

/// Has a connection of its own, and sends its next request when the last is answered.
struct Client {
    agent: ureq::Agent,
    url: String,
}

pub fn run(args: &Args) -> Result<()> {
    let (workload, binary, scratch) = (Workload::of(&args.corpus)?, Snapdex::locate("release")?, tempfile::tempdir()?);
    let snapshot = args.snapshot.clone().unwrap_or_else(|| scratch.path().join("snapshot"));
    if args.snapshot.is_none() {
        let corpus = Corpus::named(&args.corpus)?.folder()?;
        process::output(binary.command(scratch.path()).arg("index").arg(corpus).arg("--out").arg(&snapshot))?;
    }
    let serve = |more: &[&str]| {
        let mut serve = binary.command(scratch.path());
        // The clients share one address.
        serve.args(["serve", "--rate-limit", "0", "--snapshot"]).arg(&snapshot).args(more);
        Server::snapdex(&mut serve, scratch.path())
    };

    let search = |mode, query: &String| call("search", json!({"query": query, "mode": mode}));
    let mut mixed = Vec::from_iter(workload.symbols.iter().map(|symbol| search("symbol", symbol)));
    for symbol in &workload.symbols {
        mixed.push(call("graph", json!({"relation": "callers", "symbol": symbol})));
        mixed.push(call("read", json!({"target": symbol})));
    }
    mixed.extend(workload.questions.iter().map(|question| search("auto", question)));
    mixed.extend(workload.regexes.iter().map(|regex| search("regex", regex)));
    crowd(&serve(&[])?, &mixed, Duration::from_secs(args.seconds))?;
    beside_a_slow_query(&serve(&["--timeout", SLOW_SECONDS])?, &mixed, &search("regex", &SLOW_PATTERN.to_owned()))
}

fn crowd(server: &Server, requests: &[String], length: Duration) -> Result<()> {
    let (start, first) = (Instant::now(), Client::of(server));
    let expected: Vec<String> = requests.iter().map(|request| Ok(first.ask(request)?.0)).collect::<Result<_>>()?;
    let end = start.elapsed() + length;
    let (times, memory) = thread::scope(|scope| {
        let ask = |number| {
            let (client, cases) = (Client::of(server), requests.iter().zip(&expected).cycle().skip(number));
            let timed = cases.take_while(|_| start.elapsed() < end).map(|(request, expected)| {
                let (answer, time) = client.ask(request)?;
                ensure!(answer == *expected, "{request} got another answer under load: {answer}");
                Ok(time)
            });
            timed.collect::<Result<Vec<_>>>()
        };
        let clients = Vec::from_iter((0..CLIENTS).map(|number| scope.spawn(move || ask(number))));
        let sample = |_| {
            thread::sleep(length / (3 * SAMPLES_A_THIRD));
            process::own_memory(server.id())
        };
        let memory: Option<Vec<u64>> = (0..3 * SAMPLES_A_THIRD).map(sample).collect();
        (clients.into_iter().map(joined).collect::<Result<Vec<_>>>(), memory)
    });
    let (times, memory) = (times?.concat(), memory.context("only Linux tells a process's own memory")?);
    let rate = times.len() as f64 / length.as_secs_f64();
    println!("{CLIENTS} clients for {} s: {} answers, {rate:.0} a second, no error", length.as_secs(), times.len());
    println!("  time to an answer: {}", spread(times));
    let mean = |third: &[u64]| third.iter().sum::<u64>() / u64::from(SAMPLES_A_THIRD);
    let thirds = Vec::from_iter(memory.chunks(SAMPLES_A_THIRD as usize).map(mean));
    let sizes = Vec::from_iter(thirds.iter().copied().map(table::size));
    println!("  the server's own memory in each third: {}", sizes.join(", "));
    let growth = thirds[2] as f64 / thirds[1] as f64;
    ensure!(growth <= MAX_GROWTH, "memory grew by a factor of {growth:.2} in the last third");
    Ok(())
}

fn beside_a_slow_query(server: &Server, quick: &[String], slow: &str) -> Result<()> {
    let client = Client::of(server);
    let time = |request: &String| Ok(client.ask(request)?.1);
    let alone: Vec<Duration> = quick.iter().cycle().take(10 * quick.len()).map(time).collect::<Result<_>>()?;
    let (beside, slow) = thread::scope(|scope| {
        let other = Client::of(server);
        let slow = scope.spawn(move || (0..SLOW_CALLS).map(|_| Ok(other.send(slow)?.1)).collect::<Result<Vec<_>>>());
        (quick.iter().cycle().take_while(|_| !slow.is_finished()).map(time).collect::<Result<Vec<_>>>(), joined(slow))
    });
    let (beside, slow) = (beside?, slow?);
    println!("{SLOW_CALLS} slow queries in a row: {}", spread(slow));
    // Had each waited for a slow one, there would be no more of them than of those.
    ensure!(beside.len() >= 10 * SLOW_CALLS, "only {} quick queries were answered meanwhile", beside.len());
    println!("  {} quick ones meanwhile: {}", beside.len(), spread(beside));
    println!("  {} quick ones alone: {}", alone.len(), spread(alone));
    Ok(())
}

impl Client {
    fn of(server: &Server) -> Self {
        Self { agent: ureq::Agent::config_builder().proxy(None).build().new_agent(), url: server.url() + "/mcp" }
    }

    /// The body of an answer that is no error, and how long it took.
    fn ask(&self, request: &str) -> Result<(String, Duration)> {
        let (body, time) = self.send(request)?;
        let result = &serde_json::from_str::<Value>(&body)?["result"];
        ensure!(result.is_object() && result["isError"] != true, "{request} got {body}");
        Ok((body, time))
    }

    fn send(&self, request: &str) -> Result<(String, Duration)> {
        let post = self.agent.post(&self.url).content_type("application/json");
        let start = Instant::now();
        let body =
            post.header("accept", "application/json, text/event-stream").send(request)?.into_body().read_to_string()?;
        Ok((body, start.elapsed()))
    }
}

fn call(tool: &str, arguments: Value) -> String {
    let parameters = json!({"name": tool, "arguments": arguments});
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}).to_string()
}

fn joined<T>(thread: thread::ScopedJoinHandle<Result<T>>) -> Result<T> {
    thread.join().map_err(|_| anyhow!("a client panicked"))?
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| table::time(times.get(times.len() * percent / 100).copied().unwrap_or_default());
    format!("median {}, 99th percentile {}", at(50), at(99))
}
