//! The format of what is kept in NATS, which each stream names in its description.

use async_nats::jetstream::context::GetStreamErrorKind;
use async_nats::jetstream::{Context, ErrorCode};

use super::{PREFIX, away};
use crate::api::Problem;

/// It covers the streams, the records, the files, the proofs' bytes and the workers' messages.
const FORMAT: u32 = 1;
const STAMP_PREFIX: &str = "ludograph cluster format ";

/// What earlier nodes have set up. It is all zeros on an empty server.
#[derive(Default)]
pub struct Stamp {
    format: u32,
    pub replicas: usize,
}

impl Stamp {
    pub fn text() -> String {
        format!("{STAMP_PREFIX}{FORMAT}")
    }

    /// Reads the stream of the records, which is the first to be made.
    pub async fn read(context: &Context) -> Result<Self, Problem> {
        let stream = match context.get_stream(format!("KV_{PREFIX}_records")).await {
            Ok(stream) => stream,
            Err(error) => {
                let is_absent = matches!(error.kind(), GetStreamErrorKind::JetStream(cause)
                    if cause.error_code() == ErrorCode::STREAM_NOT_FOUND);
                return if is_absent { Ok(Self::default()) } else { Err(away(error)) };
            }
        };
        let config = &stream.cached_info().config;
        let number = config.description.as_deref().and_then(|it| it.strip_prefix(STAMP_PREFIX));
        let format = number.and_then(|it| it.parse().ok()).unwrap_or(u32::MAX);
        Ok(Self { format, replicas: config.num_replicas })
    }

    /// Refuses streams that this version could spoil.
    pub fn check(&self) -> Result<(), String> {
        if self.format <= FORMAT {
            return Ok(());
        }
        Err(format!(
            "the {PREFIX} streams in NATS are not of format {FORMAT}, but of a newer or unknown \
             one; upgrade this node"
        ))
    }
}
