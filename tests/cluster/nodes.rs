//! Starts nats-server and workers on loopback.

use std::fs::{self, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{BINARY, Server, wait_for};

/// A program with a folder and a log of its own. It is killed on drop.
pub struct Process {
    child: Child,
    folder: TempDir,
}

impl Process {
    fn start(command: Command) -> Self {
        let folder = TempDir::new().unwrap();
        Self { child: spawn(command, &folder), folder }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn wait_for_log(&self, text: &str) {
        wait_for(text, || self.log().contains(text).then_some(()));
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn exits_cleanly(&mut self) -> bool {
        wait_for("an exit", || self.child.try_wait().unwrap()).success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}

fn spawn(mut command: Command, folder: &TempDir) -> Child {
    let log = OpenOptions::new().create(true).append(true).open(folder.path().join("log")).unwrap();
    command.current_dir(folder).stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
    command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

/// With these flags a worker logs each task.
pub const DEBUG: &[&str] = &["--log-level", "debug"];
const READY: &str = "Server is ready";

pub struct Nats {
    pub process: Process,
    pub address: String,
    flags: Vec<String>,
}

impl Nats {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
        loop {
            // Below the ports that the system hands out, so that none takes it during a restart.
            let port = fastrand::u16(10_000..32_000);
            if TcpListener::bind(("127.0.0.1", port)).is_err() {
                continue;
            }
            let address = format!("127.0.0.1:{port}");
            let mut process = Process::start(command(&address, &flags));
            let has_started = wait_for("nats-server", || match process.child.try_wait().unwrap() {
                Some(_) => Some(false),
                None => process.log().contains(READY).then_some(true),
            });
            if has_started {
                return Self { process, address, flags };
            }
            assert!(process.log().contains("already in use"), "{}", process.log());
        }
    }

    /// Kills it if it is running, and starts it again on the same port and folder.
    pub fn restart(&mut self) {
        self.process.kill();
        let starts = self.process.log().matches(READY).count();
        self.process.child = spawn(command(&self.address, &self.flags), &self.process.folder);
        let is_ready = || self.process.log().matches(READY).count() > starts;
        wait_for("nats-server", || is_ready().then_some(()));
    }

    /// Kills it, and deletes all that it has stored.
    pub fn wipe(&mut self) {
        self.process.kill();
        fs::remove_dir_all(self.process.folder.path().join("store")).unwrap();
    }

    /// Starts it again on a copy of `store`.
    pub fn restart_on(&mut self, store: &str) {
        self.wipe();
        let mut copy = Command::new("cp");
        copy.args(["-R", store, "store"]).current_dir(&self.process.folder);
        assert!(copy.status().unwrap().success());
        self.restart();
    }

    /// The reply to a call of JetStream's API, such as `STREAM.NAMES`.
    pub fn call(&self, method: &str, body: &str) -> Value {
        self.request(&format!("$JS.API.{method}"), body)
    }

    pub fn request(&self, subject: &str, body: &str) -> Value {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let publish = format!("PUB {subject} reply {}\r\n{body}", body.len());
        write!(stream, "CONNECT {{}}\r\nSUB reply 1\r\n{publish}\r\n").unwrap();
        let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
        serde_json::from_str(&lines.find(|line| line.starts_with('{')).unwrap()).unwrap()
    }

    pub fn front_end(&self, flags: &[&str]) -> Server {
        Server::with(&[&["--nats", &self.address, "--nats-lease-ms", LEASE_MS], flags].concat())
    }

    pub fn worker(&self) -> Process {
        self.worker_with(&[])
    }

    /// It has one thread.
    pub fn worker_with(&self, flags: &[&str]) -> Process {
        let mut command = Command::new(BINARY);
        command.args(["worker", "--threads", "1", "--nats-lease-ms", LEASE_MS]).args(flags);
        command.env("LUDOGRAPH_NATS", &self.address);
        let worker = Process::start(command);
        worker.wait_for_log("ludograph is working");
        worker
    }
}

const LEASE_MS: &str = "2000";

fn command(address: &str, flags: &[String]) -> Command {
    // Debian puts it where only root's path looks.
    let debian = "/usr/sbin/nats-server";
    let mut command =
        Command::new(if fs::exists(debian).unwrap() { debian } else { "nats-server" });
    let (host, port) = address.split_once(':').unwrap();
    command
        .args(["--jetstream", "--store_dir", "store", "--addr", host, "--port", port])
        .args(flags);
    command
}

/// What a node that must not start says last. Nothing that it says may hold "secret".
pub fn refusal(command: &str, flags: &[&str]) -> String {
    let mut node = Command::new(BINARY);
    node.arg(command).args(["--bind", "127.0.0.1:0"]).args(flags);
    let mut node = Process::start(node);
    assert!(!node.exits_cleanly() && !node.log().contains("secret"));
    node.log().lines().last().unwrap().into()
}
