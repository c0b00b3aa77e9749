//! A line of a batch's reply.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::ProblemBody;

pub const MAX_BATCH_BYTES: usize = 64 << 20;
/// The fields that may hold ranges, from the one that varies slowest.
pub const RANGE_FIELDS: [&str; 5] = ["board", "colors", "players", "strength", "seed"];
pub const NDJSON: &str = "application/x-ndjson";

/// One input of a batch, with either its `result` or its `error`.
#[derive(Serialize, ToSchema)]
pub struct BatchLine<'a> {
    /// The input's place in the batch, from 0. Blank lines and headers are not counted.
    pub index: usize,
    /// The JSON as it was sent, the text of any other line, or the fields that ranges gave it.
    pub input: &'a Value,
    /// What the operation's own route would answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<&'a Value>,
    /// Why this input failed. Its `line` is the line of the body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a ProblemBody>,
}

impl BatchLine<'_> {
    /// Appends the line to `text`. A `result` that is already JSON text is spliced in.
    pub fn write(&self, result: Option<&[u8]>, text: &mut Vec<u8>) {
        text.extend(with_result(self, result));
        text.push(b'\n');
    }
}

/// The JSON of `object`, with one more field, `result`, whose value is already JSON text.
pub fn with_result(object: &impl Serialize, result: Option<&[u8]>) -> Vec<u8> {
    let mut text = serde_json::to_vec(object).unwrap_or_default();
    if let Some(result) = result {
        text.pop();
        text.extend_from_slice(b",\"result\":");
        text.extend_from_slice(result);
        text.push(b'}');
    }
    text
}
