//! A data folder of any released format still opens, with its keys, its proofs and its jobs.
//!
//! If this fails, do not remake the fixture: see "Making a change" in docs/architecture.md.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{BINARY, Server, wait_for};
use crate::faults::files;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/store-format-1");

fn serve_copy(fixture: &str, flags: &[&str]) -> Server {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files(Path::new(fixture)) {
        let copy = folder.path().join(path.strip_prefix(fixture).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, bytes).unwrap();
    }
    let server = Server::launched_by(Command::new(BINARY), folder, flags);
    assert_eq!(server.get("/ready").ok()["status"], "ready", "{}", server.log());
    server
}

fn cases<const N: usize>(fixture: &str, name: &str) -> [Value; N] {
    let text = fs::read_to_string(Path::new(fixture).join(name)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    cases.try_into().unwrap()
}

/// A later version may add fields.
#[track_caller]
fn assert_includes(now: &Value, then: &Value) {
    match then.as_object() {
        Some(fields) => fields.iter().for_each(|(name, then)| assert_includes(&now[name], then)),
        None => assert_eq!(now, then),
    }
}

#[test]
fn a_store_of_format_1_gives_its_answers_without_a_search() {
    let server = serve_copy(FORMAT_1, &[]);
    for case in cases::<8>(FORMAT_1, "replies.jsonl") {
        let reply = server.ask("/v1/solve", &case["request"]);
        assert_eq!(reply["stats"]["cache"], "hit", "{case}");
        assert_includes(&reply, &case["reply"]);
    }
}

#[test]
fn a_store_of_format_1_keeps_its_ended_jobs_and_goes_on_with_the_others() {
    let century = "3153600000000";
    let flags = ["--api-keys", "fixture", "--job-slots", "1", "--job-retention-ms", century];
    let server = serve_copy(FORMAT_1, &flags);
    let send = |method, path: &str, body: &str| {
        server.send(method, path, &[("x-api-key", "fixture")], body.as_bytes())
    };
    let text = |case: &Value, field: &str| case[field].as_str().unwrap().to_owned();
    let path = |case: &Value| format!("/v1/jobs/{}", text(&case["job"], "id"));
    let job = |case: &Value| send("GET", &path(case), "").ok();
    let [single, batch, canceled, running, queued] = cases(FORMAT_1, "jobs.jsonl");
    for case in [&single, &batch, &canceled, &queued] {
        assert_includes(&job(case), &case["job"]);
    }
    for case in [&single, &batch, &running, &queued] {
        let again = send("POST", &format!("/v1/jobs?{}", text(case, "query")), &text(case, "body"));
        assert_eq!(again.header("location"), Some(&*path(case)));
        assert_eq!(again.json()["attempt"], 1);
    }
    for case in [&batch, &running] {
        assert_eq!(send("GET", &format!("{}/results", path(case)), "").text, text(case, "results"));
    }
    wait_for("the batch to go on", || (job(&running)["status"] == "running").then_some(()));
    send("DELETE", &path(&running), "").ok();
    wait_for("the next job's answer", || (job(&queued)["result"]["margin"] == -11).then_some(()));
}
