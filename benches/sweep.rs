//! A sweep on a cluster of one worker and of two, with a thread each, and what a chunk costs.
//!
//! `cargo bench --bench sweep`. It needs nats-server, and Linux for the processor times.

#[path = "../tests/common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../tests/cluster/nodes.rs"]
mod nodes;

use std::fs;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use nodes::{Nats, Process};
use serde_json::{Value, json};

const LEAST_SPEEDUP: f64 = 1.7;
/// The unit of the times in `/proc`.
const TICK_MS: f64 = 10.0;

/// Finds the game chromatic numbers of seeded random graphs.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 4000)]
    graphs: usize,
    #[arg(long, default_value_t = 12)]
    vertices: usize,
    /// The fastest round of each cluster counts. Every round starts with empty caches.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Round {
    /// From sending the job to hearing that it has succeeded.
    seconds: f64,
    values: Vec<u64>,
    result_bytes: usize,
    chunks: f64,
    /// What the chunks took on the workers' threads.
    solving_ms: f64,
    /// The processor time of the thread that talks to NATS in the job's leader.
    leader_ms: f64,
    nats_ms: f64,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let graphs = random_graphs(options.graphs, options.vertices);
    let rounds: Vec<_> = (0..options.rounds).map(|_| [1, 2].map(|n| sweep(&graphs, n))).collect();
    let is_same = |round: &Round| round.values == rounds[0][0].values;
    assert!(rounds.iter().flatten().all(is_same), "the values differ");
    let [one, two] = [0, 1].map(|cluster| {
        let rounds = rounds.iter().map(|pair| &pair[cluster]);
        rounds.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a round")
    });
    let speedup = one.seconds / two.seconds;
    println!("{} graphs on {} vertices", options.graphs, options.vertices);
    println!("one worker   {:7.2} s", one.seconds);
    println!("two workers  {:7.2} s", two.seconds);
    println!("speed-up     {speedup:7.2}  (at least {LEAST_SPEEDUP})");
    println!("\na chunk, as the mean of {} on one worker", one.chunks);
    let costs = [
        ("solving, ms", one.solving_ms),
        ("the worker's wait, ms", one.seconds * 1000.0 - one.solving_ms),
        ("the leader's processor, ms", one.leader_ms),
        ("NATS's processor, ms", one.nats_ms),
        ("result lines, kB", one.result_bytes as f64 / 1000.0),
    ];
    costs.iter().for_each(|(name, total)| println!("{name:28}{:7.1}", total / one.chunks));
    ExitCode::from(u8::from(speedup < LEAST_SPEEDUP))
}

/// A request a line. A third of the pairs are edges.
fn random_graphs(count: usize, vertices: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let graph = |_| {
        let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| [a, b]));
        let edges: Vec<_> = pairs.filter(|_| rng.u8(..3) == 0).collect();
        format!("{}\n", json!({"board": {"edges": edges}}))
    };
    (0..count).map(graph).collect()
}

fn sweep(graphs: &str, workers: usize) -> Round {
    let nats = Nats::start();
    let front = nats.front_end(&[]);
    let workers: Vec<_> =
        (0..workers).map(|_| nats.worker_with(&["--log-format", "json"])).collect();
    let start = Instant::now();
    let job =
        front.send("POST", "/v1/jobs?operation=game-chromatic-number", &[], graphs.as_bytes());
    let path = job.header("location").expect("the job is accepted");
    while front.get(&format!("{path}?wait_ms=30000")).ok()["finished_at_ms"].is_null() {}
    let seconds = start.elapsed().as_secs_f64();

    let summary = |worker: &Process| {
        let log = worker.log();
        serde_json::from_str::<Value>(log.lines().find(|line| line.contains("swept a batch"))?).ok()
    };
    let (leader, summary) =
        (workers.iter().find_map(|worker| Some((worker.id(), summary(worker)?))))
            .expect("the job succeeds");
    let leader_ms = processor_ms(&format!("{leader}/task/{leader}"));
    let nats_ms = processor_ms(&nats.process.id().to_string());
    let text = front.get(&format!("{path}/results")).text;
    let value = |line| serde_json::from_str::<Value>(line).ok()?["result"]["value"].as_u64();
    let values = text.lines().map(value).collect::<Option<_>>().expect("every line has a value");
    let [chunks, solving_ms] = ["chunks", "solving_ms"].map(|name| summary[name].as_f64().unwrap());
    Round { seconds, values, result_bytes: text.len(), chunks, solving_ms, leader_ms, nats_ms }
}

/// The user and system time of a process or thread, by proc_pid_stat(5).
fn processor_ms(task: &str) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{task}/stat")).expect("this is Linux");
    let after_name = stat.rsplit(')').next().unwrap().split_whitespace();
    after_name.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * TICK_MS).sum()
}
