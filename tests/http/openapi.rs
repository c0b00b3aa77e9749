//! The OpenAPI document is current, complete, and its examples run.

use serde_json::Value;

use crate::common::Server;

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Calls `visit` on `value` and everything inside it.
fn walk(value: &Value, visit: &mut impl FnMut(&Value)) {
    visit(value);
    let items = value.as_array().into_iter().flatten();
    items.chain(entries(value).map(|(_, inner)| inner)).for_each(|inner| walk(inner, visit));
}

#[test]
fn the_committed_document_is_the_one_served() {
    let is_current =
        Server::start().get("/openapi.json").text == include_str!("../../openapi/openapi.json");
    assert!(is_current, "run: cargo run -- openapi > openapi/openapi.json");
}

#[test]
fn every_field_is_described_and_every_reference_resolves() {
    let document = Server::start().get("/openapi.json").ok();
    walk(&document, &mut |value| {
        if let Some(reference) = value["$ref"].as_str() {
            assert!(document.pointer(&reference[1..]).is_some(), "{reference} leads nowhere");
        }
        let parameters = value["parameters"].as_array().into_iter().flatten();
        for field in entries(&value["properties"]).map(|(_, field)| field).chain(parameters) {
            let mut is_described = false;
            walk(field, &mut |part| {
                is_described |= part["description"].is_string() || part["$ref"].is_string()
            });
            assert!(is_described, "{field} in {value} has no description");
        }
    });
}

#[test]
fn every_example_runs() {
    let server = Server::start();
    let document = server.get("/openapi.json").ok();
    let mut count = 0;
    for (path, methods) in entries(&document["paths"]) {
        let examples = &methods["post"]["requestBody"]["content"]["application/json"]["examples"];
        let mut replies: Vec<_> =
            entries(examples).map(|(_, it)| server.post(path, &it["value"])).collect();
        if methods["get"].is_object() && !path.contains('{') {
            let mut query = form_urlencoded::Serializer::new(String::new());
            for parameter in methods["get"]["parameters"].as_array().into_iter().flatten() {
                if let (Some(name), Some(example)) =
                    (parameter["name"].as_str(), parameter.get("example"))
                {
                    query.append_pair(
                        name,
                        &example.as_str().map_or(example.to_string(), Into::into),
                    );
                }
            }
            replies.push(server.get(&format!("{path}?{}", query.finish())));
        }
        for reply in replies {
            assert!(
                reply.status < 300 && !reply.text.contains("\"exact\":false"),
                "{path}: {reply:?}"
            );
            count += 1;
        }
    }
    assert!(count >= 25, "only {count} examples");
}

#[test]
fn the_browser_needs_no_other_host() {
    let server = Server::start();
    let page = server.get("/docs");
    assert!(page.text.contains("swagger-ui-bundle.js") && !page.text.contains("://"));
    assert_eq!(server.get("/docs/swagger-ui-bundle.js").status, 200);
    let setup = server.get("/docs/swagger-initializer.js").text;
    assert!(setup.contains("../openapi.json") && setup.contains(r#""validatorUrl": "none""#));
    server.get("/docs/missing.js").problem(404, "not_found");
}
