//! What the job routes need of a queue.

use std::fmt;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use prometheus_client::metrics::gauge::Gauge;
use serde::{Deserialize, Serialize};

use super::batch::Page;
use super::{Clock, Submission};
use crate::api::job::{Job, JobId, Status};
use crate::api::{Code, Problem};
use crate::service::Service;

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

    /// Why it is out of reach, if it is so for a reason other than the store.
    fn fault(&self) -> Option<String> {
        None
    }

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

impl Limits {
    pub(super) fn queue_full(&self) -> Problem {
        let most = self.queue_size;
        Code::Busy.because(format!("{most} jobs are waiting; try again later, or cancel some"))
    }

    pub(super) fn disk_full(&self) -> Problem {
        let mib = self.disk_bytes >> 20;
        Code::TooLarge.because(format!("unfinished jobs would pass the {mib} MiB of job_disk_mib"))
    }

    /// An input that would fit the disk by itself is worth sending again.
    pub(super) fn refuse_input(&self, bytes: u64, problem: Problem) -> Problem {
        match problem.0.code {
            Code::TooLarge if bytes <= self.disk_bytes => Code::Busy.because(problem.0.detail),
            _ => problem,
        }
    }
}

/// Adds to `/metrics` a count of the jobs that have `status`.
pub(super) fn gauge(service: &Service, status: Status) -> Gauge {
    let (name, gauge) = (status.name(), Gauge::default());
    let mut registry = service.metrics.registry.lock();
    registry.register(format!("jobs_{name}"), format!("Jobs that are {name}"), gauge.clone());
    gauge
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
