//! Submits jobs, and follows them.

use serde_json::{Value, json};

use crate::common::{Server, wait_for};

/// Submits one operation, and gives the job's path.
#[track_caller]
pub fn submit(server: &Server, operation: &str, request: &Value) -> String {
    submit_batch(server, "", &json!({"operation": operation, "request": request}).to_string())
}

#[track_caller]
pub fn submit_batch(server: &Server, query: &str, body: &str) -> String {
    let reply = server.send("POST", &format!("/v1/jobs?{query}"), &[], body.as_bytes());
    assert_eq!(reply.status, 202, "{}", reply.text);
    reply.header("location").unwrap().into()
}

/// Waits until the job can be read, and `is_there`.
#[track_caller]
pub fn job_when(server: &Server, path: &str, is_there: impl Fn(&Value) -> bool) -> Value {
    wait_for(path, || {
        let reply = server.get(&format!("{path}?wait_ms=50"));
        (reply.status != 503).then(|| reply.ok()).filter(&is_there)
    })
}

#[track_caller]
pub fn ended(server: &Server, path: &str) -> Value {
    job_when(server, path, |job| job["finished_at_ms"].is_u64())
}

/// The result of a job that must succeed.
#[track_caller]
pub fn result(server: &Server, path: &str) -> Value {
    let mut job = ended(server, path);
    assert_eq!(job["status"], "succeeded", "{job}");
    job["result"].take()
}

/// All the lines of a batch that must succeed.
#[track_caller]
pub fn lines(server: &Server, path: &str) -> Vec<Value> {
    result(server, path);
    lines_at(server, &format!("{path}/results"))
}

#[track_caller]
pub fn lines_at(server: &Server, path: &str) -> Vec<Value> {
    let reply = server.get(path);
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Without what may differ from run to run: how it was found, and the choice among equal moves.
pub fn essence(mut reply: Value) -> Value {
    if let Some(fields) = reply.as_object_mut() {
        fields.retain(|name, _| !["stats", "method", "best_move", "line"].contains(&name.as_str()));
        fields.get_mut("result").into_iter().for_each(|result| *result = essence(result.take()));
    }
    reply
}

/// A batch whose line `index` takes about `ms`, whatever the machine, and names its own index.
pub fn slow_lines(count: usize, ms: u64) -> String {
    let line = |index| json!({"board": "dots:20", "seed": index, "time_limit_ms": ms}).to_string();
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

pub const SLOW_QUERY: &str = "operation=solve&game=cliquer";

#[track_caller]
pub fn assert_each_once(lines: &[Value], count: usize) {
    let names = |line: &Value| (line["index"].as_u64(), line["input"]["seed"].as_u64());
    let expected: Vec<_> = (0..count as u64).map(|index| (Some(index), Some(index))).collect();
    assert_eq!(lines.iter().map(names).collect::<Vec<_>>(), expected);
    assert!(lines.iter().all(|line| line["result"].is_object()));
}

pub fn lines_done(job: &Value) -> u64 {
    job["progress"]["lines"]["done"].as_u64().unwrap()
}

pub fn nodes(job: &Value) -> u64 {
    job["progress"]["nodes"].as_u64().unwrap()
}
