//! API keys, and the credentials for NATS.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use nkeys::KeyPair;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::*;
use crate::common::{Server, merged};
use crate::nodes::*;

#[test]
fn a_worker_refuses_bad_settings_and_shows_no_secret() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    assert!(refusal("worker", &[]).contains("--nats"));
    for url in [&format!("http://ann:secret@{address}"), "nats://ann:secret@"] {
        assert!(refusal("worker", &["--nats", url]).contains("bad setting nats:"));
    }
    for flag in ["--nats-ca-file", "--nats-credentials-file"] {
        assert!(refusal("worker", &["--nats", &address, flag, "absent"]).contains("absent"));
    }
}

#[test]
#[ignore = "needs nats-server"]
fn jobs_are_private_to_their_key_on_every_front_end() {
    let nats = Nats::start();
    let [east, west] = [(); 2].map(|()| nats.front_end(&["--api-keys", "ann,bob"]));
    let (ann, bob) = ([("authorization", "Bearer ann")], [("authorization", "Bearer bob")]);
    let submit = |key| east.send("POST", "/v1/jobs?operation=cliques", key, b"cube");
    let path = submit(&ann).header("location").unwrap().to_owned();
    for (method, tail) in [("GET", ""), ("GET", "/results"), ("GET", "/events"), ("DELETE", "")] {
        west.send(method, &format!("{path}{tail}"), &bob, b"").problem(404, "not_found");
    }
    assert_eq!(west.send("GET", "/v1/jobs", &bob, b"").ok()["jobs"], json!([]));
    assert_ne!(submit(&bob).header("location").unwrap(), path);
    let job = west.send("GET", &path, &ann, b"").ok();
    assert_eq!(west.send("GET", "/v1/jobs", &ann, b"").ok()["jobs"], json!([job]));
    assert_eq!(job["status"], "queued");
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_is_needed_and_never_logged() {
    let nats = Nats::with(&["--user", "ann", "--pass", "top@secret"]);
    let wrong = ["--nats", &nats.address, "--nats-user", "ann", "--nats-password", "other-secret"];
    assert!(refusal("worker", &wrong).contains("authorization"));
    let url = format!("nats://ann:top%40secret@{}", nats.address);
    let front = Server::with(&["--nats", &url, "--log-level", "debug"]);
    let worker = nats.worker_with(&["--nats-user", "ann", "--nats-password", "top@secret"]);
    let path = submit(&front, "cliques", &json!({"board": "cube"}));
    assert_eq!(result(&front, &path)["counts"]["2"], 12);
    assert!(!(front.log() + &worker.log()).contains("secret"));
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn tls_checks_both_sides() {
    let folder = TempDir::new().unwrap();
    let certify = |name: &str, more: &str| {
        let flags = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
             -keyout {name}.key -out {name}.pem {more}"
        );
        let mut openssl = Command::new("openssl");
        let made = openssl.args(flags.split_whitespace()).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        ["pem", "key"].map(|end| format!("{}/{name}.{end}", folder.path().display()))
    };
    let ([authority, _], [stranger, _]) = (certify("authority", ""), certify("stranger", ""));
    let signed = "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:false \
                  -addext subjectAltName=IP:127.0.0.1";
    let [cert, key] = certify("node", signed);
    let tls = ["--tlsverify", "--tlscacert", &authority, "--tlscert", &cert, "--tlskey", &key];
    let nats = Nats::with(&[&tls[..], &["--auth", "secret"]].concat());

    let own = ["--nats-cert-file", &cert, "--nats-key-file", &key, "--nats-token", "secret"];
    let flags = [&own[..], &["--nats-ca-file", &authority]].concat();
    let (front, _worker) = (nats.front_end(&flags), nats.worker_with(&flags));
    assert_eq!(
        result(&front, &submit(&front, "cliques", &json!({"board": "cube"})))["exact"],
        true
    );
    let distrustful = [&own[..], &["--nats", &nats.address, "--nats-ca-file", &stranger]].concat();
    assert!(refusal("worker", &distrustful).contains("certificate"));
}

/// A JWT in which `issuer` vouches for `subject`.
fn vouch(issuer: &KeyPair, subject: &KeyPair, mut nats: Value) -> String {
    nats["version"] = 2.into();
    let encode = |part: Value| BASE64_URL_SAFE_NO_PAD.encode(part.to_string());
    let head = encode(json!({"typ": "JWT", "alg": "ed25519-nkey"}));
    let claims = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "nats": nats});
    let signed = format!("{head}.{}", encode(claims));
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_credentials_file_opens_an_account() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: String| {
        fs::write(folder.path().join(name), text).unwrap();
        format!("{}/{name}", folder.path().display())
    };
    let (operator, [system, account]) =
        (KeyPair::new_operator(), [(); 2].map(|()| KeyPair::new_account()));
    let unlimited = json!({"subs": -1, "data": -1, "payload": -1});
    let storage = json!({"conn": -1, "disk_storage": -1, "streams": -1, "consumer": -1});
    let roomy = json!({"type": "account", "limits": merged(&unlimited, storage)});
    let config = json!({
        "operator": vouch(&operator, &operator, json!({"type": "operator"})),
        "system_account": system.public_key(),
        "resolver": "MEMORY",
        "resolver_preload": {
            system.public_key(): vouch(&operator, &system, json!({"type": "account"})),
            account.public_key(): vouch(&operator, &account, roomy),
        },
    });
    let nats = Nats::with(&["--config", &write("nats.conf", format!("{config:#}"))]);

    let [member, stranger] = [account, KeyPair::new_account()].map(|account| {
        let user = KeyPair::new_user();
        let jwt = vouch(&account, &user, merged(&unlimited, json!({"type": "user"})));
        let block =
            |name, text| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n");
        let text = block("NATS USER JWT", jwt) + &block("USER NKEY SEED", user.seed().unwrap());
        write(&user.public_key(), text)
    });
    let flags = ["--nats-credentials-file", &member];
    let (front, _worker) = (nats.front_end(&flags), nats.worker_with(&flags));
    let path = submit(&front, "cliques", &json!({"board": "cube"}));
    assert_eq!(result(&front, &path)["counts"]["2"], 12);
    let flags = ["--nats", &nats.address, "--nats-credentials-file", &stranger];
    assert!(refusal("serve", &flags).contains("authorization"));
}
