//! A batch's query, and a line of its reply.

use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Problem, ProblemBody, Request, input};

pub const MAX_BATCH_BYTES: usize = 64 << 20;
/// The fields that may hold ranges, from the one that varies slowest.
pub const RANGE_FIELDS: [&str; 5] = ["board", "colors", "players", "strength", "seed"];
pub const NDJSON: &str = "application/x-ndjson";

/// The query of a batch or a job: its `operation`, if given, and the defaults for its requests.
pub fn read_query(query: &str) -> Result<(Option<Value>, Value), Problem> {
    let mut defaults = input::query_fields(query, &[Request::FIELDS, &["operation"]].concat())?;
    let operation = defaults.as_object_mut().and_then(|it| it.shift_remove("operation"));
    Ok((operation.filter(|name| !name.is_null()), defaults))
}

/// One input of a batch, with either its `result` or its `error`.
#[derive(ToSchema)]
pub struct BatchLine {
    /// The input's place in the batch, from 0. Blank lines and headers are not counted.
    pub index: usize,
    /// The JSON as it was sent, the text of any other line, or the fields that ranges gave it.
    pub input: Value,
    /// What the operation's own route would answer.
    pub result: Option<Value>,
    /// Why this input failed. Its `line` is the line of the body.
    pub error: Option<ProblemBody>,
}

/// Appends a [`BatchLine`] to `text`. `input` and `result` are JSON text already.
pub fn write_line(
    index: usize,
    input: &str,
    result: &Result<Vec<u8>, Problem>,
    text: &mut Vec<u8>,
) {
    text.extend(format!(r#"{{"index":{index},"input":{input},"#).as_bytes());
    match result {
        Ok(reply) => text.extend(br#""result":"#.iter().chain(reply)),
        Err(problem) => text.extend(format!(r#""error":{}"#, json!(problem)).as_bytes()),
    }
    text.extend(b"}\n");
}
