//! Runs one attempt at a job, from where it last was.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::Embedded;
use super::ledger::Entry;
use super::vault::{Piece, damaged};
use crate::api::Problem;
use crate::api::job::{Job, Progress};
use crate::jobs::batch::{Batch, Page, Sweep, Threads};
use crate::jobs::{Single, Spec, Work, search_progress};
use crate::service::spawn_blocking;

/// How often progress, and the lines done, are saved and shown.
const TICK: Duration = Duration::from_millis(250);
/// Lines are saved sooner when this much text is waiting.
const PAGE_BYTES: usize = 256 << 10;

pub struct Runner {
    queue: Embedded,
    entry: Entry,
    /// What was done before the last restart.
    before: Progress,
    start: Instant,
}

impl Runner {
    pub fn new(queue: Embedded, entry: Entry) -> Self {
        let before = entry.record.borrow().job.progress;
        Self { queue, entry, before, start: Instant::now() }
    }

    pub async fn run(self) {
        let outcome = match self.load().await {
            Ok(Work::Single(single)) => self.run_single(single).await,
            Ok(Work::Batch(batch)) => self.run_batch(batch).await,
            Err(problem) => Err(problem),
        };
        if let Err(problem) = outcome {
            // If this fails too the store is out of use, and the job goes on after a restart.
            let _ = self.save(None, |job| job.fail(problem)).await;
        }
        let record = self.entry.record.borrow();
        let Job { status, progress: Progress { nodes, elapsed_ms, .. }, .. } = record.job;
        if status.is_final() {
            tracing::info!(status = status.name(), nodes, elapsed_ms, "done");
        }
        self.queue.0.changed.notify_one();
    }

    async fn load(&self) -> Result<Work, Problem> {
        let record = self.entry.record.borrow().clone();
        let (spec, queue) = (self.queue.read(record, Piece::Spec).await?, self.queue.0.clone());
        let spec = Spec::decode(spec.into()).ok_or_else(damaged)?;
        spawn_blocking(move || spec.work(queue.limits.clock, &queue.service)).await
    }

    /// A search that starts again finds what it had proven in the archive.
    async fn run_single(&self, mut single: Single) -> Result<(), Problem> {
        let spent = Duration::from_millis(self.before.elapsed_ms);
        single.time_limit = single.time_limit.saturating_sub(spent);
        let mut answer = pin!(single.run(self.queue.0.service.clone(), &self.entry.budget));
        let answer = loop {
            match timeout(TICK, &mut answer).await {
                Ok(answer) => break answer?,
                Err(_elapsed) => self.save(None, |_| {}).await?,
            }
        };
        let output = (Piece::Output(0), answer.json.into());
        self.save(Some(output), move |job| job.succeed(answer.exact)).await
    }

    async fn run_batch(&self, batch: Batch) -> Result<(), Problem> {
        let (service, budget) = (self.queue.0.service.clone(), self.entry.budget.clone());
        let (mut lines, total) = (self.before.lines.unwrap_or_default(), batch.count());
        let crew = Threads { batch: Arc::new(batch), service, budget };
        let mut sweep = Sweep::new(Box::new(crew), lines.done..total);
        while lines.done < total && !self.entry.budget.is_canceled() {
            let page = gather(&mut sweep, lines.done).await?;
            page.tally.add_to(&mut lines);
            let output =
                (page.tally.lines > 0).then(|| (Piece::Output(page.first), page.encode().into()));
            self.save(output, move |job| job.progress.lines = Some(lines)).await?;
        }
        self.save(None, move |job| job.succeed(lines.inexact == 0)).await
    }

    /// Saves `output`, the progress and `change` as one. After a cancel it saves nothing, since
    /// what a canceled search returns is not its answer.
    async fn save(
        &self,
        output: Option<(Piece, Vec<u8>)>,
        change: impl FnOnce(&mut Job) + Send + 'static,
    ) -> Result<(), Problem> {
        let (entry, mut progress) = (self.entry.clone(), search_progress(&self.entry.budget));
        progress.nodes += self.before.nodes;
        progress.elapsed_ms = self.before.elapsed_ms + self.start.elapsed().as_millis() as u64;
        let saved = self.queue.write(move |ledger| {
            if entry.budget.is_canceled() {
                return Ok(());
            }
            let changed = ledger.change(&entry, output, |record| {
                // The bounds and root moves of a batch would be those of any of its lines.
                record.job.progress = match record.job.progress.lines {
                    None => progress,
                    lines => Progress { lines, bounds: None, root_moves: None, ..progress },
                };
                change(&mut record.job);
            });
            changed.map(drop)
        });
        saved.await
    }
}

/// The lines from `first` on that get done within a tick.
async fn gather(sweep: &mut Sweep, first: usize) -> Result<Page, Problem> {
    let (mut page, start) = (Page { first, ..Page::default() }, Instant::now());
    while page.text.len() < PAGE_BYTES
        && start.elapsed() < TICK
        && let Ok(next) = timeout(TICK.saturating_sub(start.elapsed()), sweep.next_page()).await
        && let Some(next) = next?
    {
        page.append(next);
    }
    Ok(page)
}
