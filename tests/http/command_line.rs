//! Flags, settings, start-up errors and logs.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{BINARY, Server, wait_for};

/// The one line that a start with `flags` must fail with.
pub fn refusal(flags: &[&str]) -> String {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(BINARY);
    let output = command
        .args(flags)
        .env("LUDOGRAPH_BIND", "127.0.0.1:0")
        .current_dir(&folder)
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    error
}

#[test]
fn flags_override_variables_which_override_the_file() {
    let folder = TempDir::new().unwrap();
    let settings = "memory_mib = 200\ncache_disk_mib = 20\nmax_time_limit_ms = 2000\n";
    fs::write(folder.path().join("my.toml"), settings).unwrap();
    let mut command = Command::new(BINARY);
    command.env("LUDOGRAPH_CACHE_DISK_MIB", "30").env("LUDOGRAPH_MAX_TIME_LIMIT_MS", "3000");
    command.env("LUDOGRAPH_API_KEY", "misspelt");
    let server = Server::launched_by(
        command,
        folder,
        &["--config", "my.toml", "--max-time-limit-ms", "4000"],
    );
    assert_eq!(server.metric("memory_limit_bytes"), f64::from(200 << 20));
    assert_eq!(server.get("/v1/cache").ok()["disk_limit_bytes"], 30 << 20);
    assert!(server.get("/v1/cliques?board=cube&time_limit_ms=9999").text.contains("at most 4000"));
    assert!(server.log().contains("LUDOGRAPH_API_KEY") && !server.log().contains("misspelt"));
}

#[test]
fn a_taken_port_and_a_locked_folder_get_one_line() {
    let server = Server::start();
    let address = server.url.trim_start_matches("http://");
    assert!(refusal(&["--bind", address]).contains(&format!("cannot listen on {address}")));
    let data_dir = server.data_dir();
    assert!(refusal(&["serve", "--data-dir", data_dir.to_str().unwrap()]).contains("in use"));
}

#[test]
fn a_bad_setting_gets_one_line_that_shows_no_key() {
    for (flag, value) in [
        ("--threads", "many"),
        ("--threads", "-1"),
        ("--memory-mib", "1"),
        ("--log-format", "xml"),
        ("--trusted-proxies", "proxy"),
        ("--cors-origins", "example.com"),
    ] {
        let line = refusal(&[flag, value]);
        assert!(line.contains(&flag[2..].replace('-', "_")) && line.contains(value), "{line}");
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my.toml");
    assert!(refusal(&["--config", path.to_str().unwrap()]).contains("cannot read"));
    for (text, words) in [
        ("thread = 2", "thread"),
        ("api_keys = \"secret\"", "api_keys"),
        ("api_keys = [secret]", "line 1"),
    ] {
        fs::write(&path, text).unwrap();
        let line = refusal(&["--config", path.to_str().unwrap()]);
        assert!(line.contains(words) && !line.contains("secret"), "{line}");
    }
}

#[test]
fn the_help_and_the_manual_cover_every_setting() {
    let help =
        String::from_utf8(Command::new(BINARY).arg("--help").output().unwrap().stdout).unwrap();
    let manual = include_str!("../../docs/settings.md");
    let lines =
        include_str!("../../config/default.toml").lines().filter(|line| !line.starts_with('#'));
    for (name, default) in lines.filter_map(|line| line.split_once(" = ")) {
        assert!(help.contains(&format!("--{}", name.replace('_', "-"))), "--help lacks {name}");
        assert!(
            manual.contains(&format!("| `{name}` | `{default}` |")),
            "docs/settings.md lacks {name}"
        );
    }
}

#[test]
fn a_request_is_logged_with_its_id_variant_cache_result_and_nodes() {
    let server = Server::with(&["--log-format", "json"]);
    let reply =
        server.post("/v1/solve", &json!({"game": "cliquer", "lines": "curved", "board": "dots:6"}));
    let line: Value =
        wait_for("the log", || serde_json::from_str(server.log().lines().last()?).ok());
    let expected = json!({
        "name": "request", "id": reply.header("x-request-id"), "method": "POST", "path": "/v1/solve",
        "variant": "cliquer/curved", "cache": "miss", "nodes": reply.ok()["stats"]["nodes"],
    });
    assert_eq!((&line["span"], &line["status"]), (&expected, &json!(200)));
    assert_eq!(server.metric(r#"requests_total{route="/v1/solve",status="200"}"#), 1.0);
    assert_eq!(server.metric(r#"request_duration_seconds_count{route="/v1/solve"}"#), 1.0);
    assert_eq!(Some(server.metric("nodes_total")), expected["nodes"].as_f64());
}
