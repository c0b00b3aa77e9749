//! API keys, rate limits, proxies and CORS.

use crate::common::Server;

#[test]
fn keys_guard_the_api_and_never_reach_the_log() {
    let server =
        Server::with(&["--api-keys", "first-secret,second-secret", "--log-level", "debug"]);
    let get = |path, header: (&str, &str)| server.send("GET", path, &[header], b"");
    for path in ["/v1/games", "/%761/games", "/v1/cache/export", "/metrics"] {
        let refused = server.get(path);
        refused.problem(401, "unauthorized");
        assert_eq!(refused.header("www-authenticate"), Some("Bearer"));
        get(path, ("authorization", "Bearer first-secre")).problem(401, "unauthorized");
        assert_eq!(get(path, ("authorization", "bearer first-secret")).status, 200);
        assert_eq!(get(path, ("x-api-key", "second-secret")).status, 200);
    }
    for path in ["/health", "/ready", "/openapi.json", "/docs"] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    assert!(server.log().contains("/v1/games") && !server.log().contains("secre"));
}

#[test]
fn each_key_has_its_own_rate() {
    let server = Server::with(&["--api-keys", "a,b", "--rate-limit-per-minute", "2"]);
    let get = |key| server.send("GET", "/v1/games", &[("x-api-key", key)], b"");
    let statuses = ["a", "a", "a", "b", "x", "y", "z", "b"].map(|key| get(key).status);
    assert_eq!(statuses, [200, 200, 429, 200, 401, 401, 429, 200]);
    let limited = get("a");
    limited.problem(429, "rate_limited");
    assert!((1..=31).contains(&limited.header("retry-after").unwrap().parse::<u32>().unwrap()));
    assert_eq!(server.get("/health").status, 200);
}

#[test]
fn forwarded_addresses_count_only_from_trusted_proxies() {
    let statuses = |proxies: &str| {
        let server = Server::with(&["--rate-limit-per-minute", "1", "--trusted-proxies", proxies]);
        // The third makes up an address before its own, and the fourth comes through two proxies.
        ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1", "192.0.2.4, 127.0.0.9"]
            .map(|chain| server.send("GET", "/v1/games", &[("x-forwarded-for", chain)], b"").status)
    };
    assert_eq!(statuses("198.51.100.1"), [200, 429, 429, 429]);
    assert_eq!(statuses("127.0.0.0/8"), [200, 200, 429, 200]);
}

#[test]
fn cors_allows_only_the_configured_origins() {
    const APP: &str = "https://app.example";
    let allowed = |server: &Server, method, origin| {
        let headers = [("origin", origin), ("access-control-request-method", "POST")];
        let reply = server.send(method, "/v1/solve", &headers, b"");
        reply.header("access-control-allow-origin").map(String::from)
    };
    assert_eq!(allowed(&Server::start(), "POST", APP), None);
    assert_eq!(allowed(&Server::with(&["--cors-origins", "*"]), "POST", APP).unwrap(), "*");
    // A preflight carries no key, and a page must be able to read the 401.
    let server = Server::with(&["--cors-origins", APP, "--api-keys", "a"]);
    for method in ["OPTIONS", "POST"] {
        assert_eq!(allowed(&server, method, APP).unwrap(), APP);
        assert_eq!(allowed(&server, method, "https://other.example"), None);
    }
}
