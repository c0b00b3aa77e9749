//! The OpenAPI document. utoipa derives the schemas and the plain routes. The operations' routes
//! are made here from their [manuals](Operation::manual), and the errors from the error table.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use super::errors::PROBLEM_JSON;
use super::{batch, cache, catalog, jobs, probes};
use crate::api::batch::RANGE_FIELDS;
use crate::api::{self, Code, Operation, reply};

#[derive(OpenApi)]
#[openapi(
    info(title = "ludograph", description = include_str!("introduction.md")),
    tags(
        (name = "operations", description = "Questions about one position."),
        (name = "batch", description = "Many inputs, and long searches."),
        (name = "catalog", description = "What can be played."),
        (name = "cache", description = "The positions proven so far."),
        (name = "service", description = "For operators."),
    ),
    paths(
        batch::batch,
        jobs::submit,
        jobs::list,
        jobs::get,
        jobs::cancel,
        jobs::streams::results,
        jobs::streams::events,
        catalog::games,
        catalog::boards,
        cache::status,
        cache::export,
        probes::health,
        probes::ready,
        probes::metrics,
    ),
    components(schemas(
        api::Operation,
        api::Request,
        api::ProblemBody,
        reply::MovesReply,
        reply::SolveReply,
        reply::AnalyzeReply,
        reply::GameChromaticReply,
        reply::TopScoreReply,
        reply::CliquesReply,
        reply::PlayReply,
    ))
)]
struct Derived;

pub static DOCUMENT: LazyLock<Value> = LazyLock::new(build);

/// The document as it is served, and as it is kept in `openapi/openapi.json`.
pub fn text() -> String {
    format!("{:#}\n", *DOCUMENT)
}

fn build() -> Value {
    let mut document = json!(Derived::openapi());
    let mut paths = Map::new();
    let schemas = &mut document["components"]["schemas"];
    schemas["Request"]["required"] = json!(["board"]);
    add_board_names(&mut schemas["Board"]["oneOf"]);
    for &operation in Operation::ALL {
        paths.insert(format!("/v1/{}", operation.name()), describe(operation, schemas));
    }
    paths.extend(document["paths"].as_object().cloned().unwrap_or_default());
    paths["/v1/batch"]["post"]["parameters"] = batch_parameters(&document, true);
    paths["/v1/jobs"]["post"]["parameters"] = batch_parameters(&document, false);
    for (path, methods) in &mut paths {
        for method in methods.as_object_mut().into_iter().flat_map(Map::values_mut) {
            add_errors(path, method);
        }
    }
    document["paths"] = paths.into();
    document["components"]["responses"] = error_responses();
    document["components"]["securitySchemes"] = json!({"apiKey": {
        "type": "http",
        "scheme": "bearer",
        "description": "Needed only if the service is configured with keys. `X-API-Key` works too.",
    }});
    document
}

/// A name is one variant in the code, and has two spellings on the wire.
fn add_board_names(forms: &mut Value) {
    forms[0]["examples"] = json!(["grid:3x4", "petersen", "graph6:Dx?", "dots:6", "convex:5"]);
    let object = json!({
        "type": "object",
        "description": "A name, for clients that want every board to be an object.",
        "required": ["name"],
        "properties": {"name": forms[0]},
    });
    if let Some(forms) = forms.as_array_mut() {
        forms.push(object);
    }
}

fn reference(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

/// The GET and POST of an operation. Adds the schema of its request to `schemas`.
fn describe(operation: Operation, schemas: &mut Value) -> Value {
    let manual = operation.manual();
    let field = |&name: &&str| (name.to_owned(), schemas["Request"]["properties"][name].clone());
    let fields: Map<String, Value> = manual.fields.iter().map(field).collect();
    let parameter = |(name, schema): (&String, &Value)| {
        query_parameter(
            name,
            schema,
            manual.required.contains(&name.as_str()),
            &manual.examples[0].1,
        )
    };
    let parameters: Vec<Value> = fields.iter().map(parameter).collect();
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let request: String = operation.name().split('-').chain(["request"]).map(capitalized).collect();
    schemas[&request] = json!({
        "type": "object",
        "description": format!("A request for `/v1/{}`.", operation.name()),
        "required": manual.required,
        "properties": fields,
    });
    let example = |(title, value): &(&str, Value)| ((*title).into(), json!({"value": value}));
    let examples: Map<String, Value> = manual.examples.iter().map(example).collect();
    let answer = match manual.reply {
        api::SVG => json!({api::SVG: {"schema": {"type": "string"}}}),
        schema => json!({"application/json": {"schema": reference(schema)}}),
    };
    let method = |id: String, how: &str| {
        json!({
            "tags": ["operations"],
            "operationId": id.replace('-', "_"),
            "summary": manual.summary,
            "description": format!("{}\n\n{how}", manual.description),
            "responses": {"200": {
                "description": "The answer.",
                "content": answer,
            }},
        })
    };
    let mut post = method(operation.name().into(), BY_BODY);
    let content =
        json!({"application/json": {"schema": reference(&request), "examples": examples}});
    post["requestBody"] = json!({"required": true, "content": content});
    let mut get = method(format!("{}_by_query", operation.name()), BY_QUERY);
    get["parameters"] = parameters.into();
    json!({"post": post, "get": get})
}

const BY_BODY: &str = "The body may instead be a graph or point file, with the other fields, and \
                       `format` if need be, in the query.";
const BY_QUERY: &str = "`moves`, and a `board` that is not a name, are written as JSON text.";

/// The query of a batch: the operation, and a default for each field of a request.
fn batch_parameters(document: &Value, needs_operation: bool) -> Value {
    let example = json!({
        "operation": "solve", "game": "coloring", "rule": "normal", "colors": "1"
    });
    let example = if needs_operation { example } else { Value::Null };
    let schemas = &document["components"]["schemas"];
    let operation = query_parameter("operation", &schemas["Operation"], needs_operation, &example);
    let fields = schemas["Request"]["properties"].as_object().into_iter().flatten();
    let defaults = fields.map(|(name, schema)| {
        let mut parameter = query_parameter(name, schema, false, &example);
        if RANGE_FIELDS.contains(&name.as_str()) {
            let text = parameter["description"].as_str().unwrap_or_default();
            parameter["description"] = format!("{text} A number may be a range: `1..3`.").into();
            parameter["schema"] = json!({"type": "string"});
        }
        parameter
    });
    [operation].into_iter().chain(defaults).collect()
}

/// A field of the request as a parameter, with its value in `example`.
pub(super) fn query_parameter(
    name: &str,
    schema: &Value,
    required: bool,
    example: &Value,
) -> Value {
    // A query cannot say null, so the choice between a value and null becomes the value.
    let choices = schema["oneOf"].as_array().into_iter().flatten();
    let mut plain = choices.into_iter().find(|it| it["type"] != "null").unwrap_or(schema).clone();
    if let Some(kind) = plain["type"].get(0).cloned() {
        plain["type"] = kind;
    }
    let description = plain.as_object_mut().and_then(|it| it.remove("description"));
    let description = description.unwrap_or_else(|| schema["description"].clone());
    let is_text = matches!(name, "board" | "moves");
    let mut parameter = json!({
        "name": name,
        "in": "query",
        "required": required,
        "description": description,
        "schema": if is_text { json!({"type": "string"}) } else { plain },
    });
    match &example[name] {
        Value::Null => {}
        value if is_text && !value.is_string() => parameter["example"] = value.to_string().into(),
        value => parameter["example"] = value.clone(),
    }
    parameter
}

/// Lists the errors that a route can give, from what it takes.
fn add_errors(path: &str, method: &mut Value) {
    let is_v1 = path.starts_with("/v1/");
    let is_guarded = is_v1 || path == "/metrics";
    let has_input = method.get("parameters").or(method.get("requestBody")).is_some();
    let groups: [(bool, &[u16]); 4] = [
        (has_input, &[400, 408, 413, 422]),
        (path.contains('{'), &[404]),
        (is_guarded, &[401, 500]),
        (is_v1, &[429, 503]),
    ];
    let mut statuses: Vec<u16> =
        groups.iter().filter(|it| it.0).flat_map(|it| it.1).copied().collect();
    statuses.sort_unstable();
    for status in statuses {
        let response = json!({"$ref": format!("#/components/responses/Error{status}")});
        method["responses"][status.to_string()] = response;
    }
    if is_guarded {
        method["security"] = json!([{}, {"apiKey": []}]);
    }
}

/// One response for each status of the error table.
fn error_responses() -> Value {
    let describe = |codes: &[Code]| {
        let line = |code: &Code| format!("`{}`: {}.", code.name(), code.row().2);
        let mut response = json!({
            "description": codes.iter().map(line).collect::<Vec<_>>().join("\n\n"),
            "content": {PROBLEM_JSON: {"schema": reference("Problem")}},
        });
        if codes[0].because("").0.retry_after.is_some() {
            let header = json!({"description": "Seconds to wait.", "schema": {"type": "integer"}});
            response["headers"] = json!({"Retry-After": header});
        }
        (format!("Error{}", codes[0].row().0), response)
    };
    Code::ALL.chunk_by(|a, b| a.row().0 == b.row().0).map(describe).collect::<Map<_, _>>().into()
}
