//! Many clients at once against `serve --http`: errors, memory, and what slow requests cost the quick ones.

mod client;

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use self::client::{Client, call};
use super::table;
use super::workload::Workload;
use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::interop::Server;
use crate::process;

const CLIENTS: usize = 64;
const HEAVY_CLIENTS: usize = 16;
const BURST: usize = 128;
/// Of a burst's memory over that of one call.
const MAX_BURST_GROWTH: u64 = 2;
/// The quick clients leave a heavy call a small share of the cores, so it may take many times as long as it does alone.
const CROWDED_SECONDS: &str = "600";
const NO_MEMORY: &str = "only Linux tells a process's own memory";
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
    let checks = ["fitness", "hubs", "dead", "untested", "duplicates", "cycles"];
    let mut heavy = Vec::from_iter(checks.map(|check| call("health", json!({"check": check}))));
    heavy.extend([call("overview", json!({})), call("health", json!({"check": "dead", "path": workload.folder}))]);
    heavy.extend(
        workload.symbols.first().map(|symbol| call("preflight", json!({"action": "delete", "symbol": symbol}))),
    );

    row("figure", "Result".to_owned());
    row("---", "---".to_owned());
    crowd(&serve(&["--timeout", CROWDED_SECONDS])?, &mixed, &heavy, Duration::from_secs(args.seconds))?;
    let one = burst(&serve(&[])?, &heavy[0], 1, &mixed)?;
    let many = burst(&serve(&[])?, &heavy[0], BURST, &mixed)?;
    ensure!(many <= MAX_BURST_GROWTH * one, "{BURST} calls took over {MAX_BURST_GROWTH} times the memory of one");
    beside_a_slow_query(&serve(&["--timeout", SLOW_SECONDS])?, &mixed, &search("regex", &SLOW_PATTERN.to_owned()))
}

fn crowd(server: &Server, quick: &[String], heavy: &[String], length: Duration) -> Result<()> {
    let first = Client::of(server);
    let answered = |request: &String| Ok((request.clone(), first.ask(request)?.0));
    let alone = |requests: &[String]| requests.iter().map(answered).collect::<Result<Vec<_>>>();
    let (quick, heavy, start) = (alone(quick)?, alone(heavy)?, Instant::now());
    let ask = |cases: &[(String, String)], number| {
        let (client, cases) = (Client::of(server), cases.iter().cycle().skip(number));
        let timed = cases.take_while(|_| start.elapsed() < length).map(|(request, expected)| {
            let (answer, time) = client.ask(request)?;
            ensure!(answer == *expected, "{request} got another answer under load: {answer}");
            Ok(time)
        });
        timed.collect::<Result<Vec<_>>>()
    };
    let (times, memory) = thread::scope(|scope| {
        let groups = [(&quick, CLIENTS), (&heavy, HEAVY_CLIENTS)]
            .map(|(cases, count)| Vec::from_iter((0..count).map(|number| scope.spawn(move || ask(cases, number)))));
        let sample = |number| {
            thread::sleep((length * number / (3 * SAMPLES_A_THIRD)).saturating_sub(start.elapsed()));
            process::own_memory(server.id())
        };
        let memory: Option<Vec<u64>> = (0..3 * SAMPLES_A_THIRD).map(sample).collect();
        (groups.map(|clients| clients.into_iter().map(joined).collect::<Result<Vec<_>>>()), memory)
    });
    for ((kind, count), times) in [("quick", CLIENTS), ("heavy", HEAVY_CLIENTS)].into_iter().zip(times) {
        let times = times?.concat();
        row(
            &format!("{kind} answers to {count} clients in {} s", length.as_secs()),
            format!("{}, with no error", times.len()),
        );
        row("time to one", spread(times));
    }
    let memory = memory.context(NO_MEMORY)?;
    let thirds = Vec::from_iter(memory.chunks(SAMPLES_A_THIRD as usize));
    let means = Vec::from_iter(thirds.iter().map(|third| third.iter().sum::<u64>() / u64::from(SAMPLES_A_THIRD)));
    let peaks = Vec::from_iter(thirds.iter().filter_map(|third| third.iter().copied().max()));
    let sizes = |sizes: &[u64]| Vec::from_iter(sizes.iter().copied().map(table::size)).join(", ");
    row("own memory in each third, mean", sizes(&means));
    row("own memory in each third, peak", sizes(&peaks));
    let growth = means[2] as f64 / means[1] as f64;
    ensure!(growth <= MAX_GROWTH, "memory grew by a factor of {growth:.2} in the last third");
    Ok(())
}

/// Sends `request` from `count` clients at once, and the quick ones from another meanwhile. Gives the peak of memory.
fn burst(server: &Server, request: &str, count: usize, quick: &[String]) -> Result<u64> {
    let (start, other) = (Instant::now(), Client::of(server));
    thread::scope(|scope| {
        let clients = Vec::from_iter((0..count).map(|_| scope.spawn(|| Client::of(server).ask(request))));
        let (mut peak, mut meanwhile) = (0, Vec::new());
        for request in quick.iter().cycle().take_while(|_| !clients.iter().all(|client| client.is_finished())) {
            meanwhile.push(other.ask(request)?.1);
            peak = peak.max(process::own_memory(server.id()).context(NO_MEMORY)?);
        }
        clients.into_iter().try_for_each(|client| joined(client).map(drop))?;
        let (time, size) = (table::time(start.elapsed()), table::size(peak));
        row(&format!("`health`, {count} at once"), format!("answered in {time}, with {size} of own memory"));
        row(&format!("{} quick requests meanwhile", meanwhile.len()), spread(meanwhile));
        Ok(peak)
    })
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
    row(&format!("{SLOW_CALLS} slow regexes in a row"), spread(slow));
    // Had each waited for a slow one, there would be no more of them than of those.
    ensure!(beside.len() >= 10 * SLOW_CALLS, "only {} quick queries were answered meanwhile", beside.len());
    row(&format!("{} quick requests meanwhile", beside.len()), spread(beside));
    row(&format!("{} quick requests alone", alone.len()), spread(alone));
    Ok(())
}

fn row(label: &str, result: String) {
    println!("| {:<44} | {result} |", table::capitalised(label));
}

fn joined<T>(thread: thread::ScopedJoinHandle<Result<T>>) -> Result<T> {
    thread.join().map_err(|_| anyhow!("a client panicked"))?
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| table::time(times.get(times.len() * percent / 100).copied().unwrap_or_default());
    format!("median {}, 99th percentile {}", at(50), at(99))
}
