//! What the job routes need of a queue.

use std::fmt;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use serde::{Deserialize, Serialize};

use super::batch::Page;
use super::{Clock, Submission};
use crate::api::job::{Job, JobId};
use crate::api::{Code, Problem};

/// Keeps jobs, and sees that they are run. A queue that is out of reach answers [`Code::Busy`].
pub trait Queue: Send + Sync {
    /// Returns once the job would survive a crash. If one with its id is there, that is returned
    /// instead, unless it [deserves a retry](Job::deserves_retry): this one is then its next attempt.
    fn submit(&self, submission: Submission) -> BoxFuture<'_, Result<Job, Problem>>;

    /// The job as it is now, at once, and then as it changes, of which some may be skipped.
    /// For an unknown job the one item is [`Ticket::not_found`]. It ends after [`Self::stop`].
    fn watch(&self, ticket: Ticket) -> BoxStream<'static, Result<Job, Problem>>;

    /// The [`Answer::json`](super::Answer) of a single operation that has succeeded.
    fn result(&self, ticket: Ticket, attempt: u32) -> BoxFuture<'_, Result<Bytes, Problem>>;

    /// The page of a batch that holds `line`, which is one of those that its progress calls done.
    fn page(
        &self,
        ticket: Ticket,
        attempt: u32,
        line: usize,
    ) -> BoxFuture<'_, Result<Page, Problem>>;

    /// A job that has ended stays as it is.
    fn cancel(&self, ticket: Ticket) -> BoxFuture<'_, Result<Job, Problem>>;

    /// All the jobs of `owner`, in any order.
    fn list(&self, owner: Owner) -> BoxFuture<'_, Result<Vec<Job>, Problem>>;

    /// The process is about to exit. Its jobs go on later, or elsewhere.
    fn stop(&self) -> BoxFuture<'_, ()>;
}

/// The settings of a queue, which `config/default.toml` describes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub slots: usize,
    pub queue_size: usize,
    pub history: usize,
    pub retention: Duration,
    pub disk_bytes: u64,
    pub clock: Clock,
}

/// Stands for an API key, or for everyone if there are none. It is written as 32 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Owner(JobId);

impl Owner {
    pub fn of(key: Option<blake3::Hash>) -> Self {
        Self(key.map_or(JobId(0), |key| digest(&[key.as_bytes()])))
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A job, and who asks for it. To anyone but its owner, a job does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ticket {
    pub owner: Owner,
    pub id: JobId,
}

impl Ticket {
    /// The same `identity` always gives one owner the same id.
    pub(super) fn new(owner: Owner, identity: &[&[u8]]) -> Self {
        Self { owner, id: digest(&[&[&owner.0.0.to_be_bytes()[..]], identity].concat()) }
    }

    pub fn not_found(self) -> Problem {
        let detail =
            format!("there is no job {}; it may have expired. /v1/jobs lists yours", self.id);
        Code::NotFound.because(detail)
    }
}

fn digest(parts: &[&[u8]]) -> JobId {
    let mut hasher = blake3::Hasher::new_derive_key("ludograph job");
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    let mut bytes = [0; 16];
    hasher.finalize_xof().fill(&mut bytes);
    JobId(u128::from_be_bytes(bytes))
}
