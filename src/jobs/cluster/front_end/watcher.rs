//! Follows the changes of one job.

use std::sync::Arc;
use std::time::Duration;

use async_nats::Subscriber;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::watch;

use crate::api::Problem;
use crate::api::job::Job;
use crate::jobs::Ticket;
use crate::jobs::cluster::nats::{Link, Record, away};

/// News can be lost, so a watcher also looks this often.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// It ends after an error, or when `stopped` turns true.
pub fn follow(
    link: Arc<Link>,
    ticket: Ticket,
    stopped: watch::Receiver<bool>,
) -> BoxStream<'static, Result<Job, Problem>> {
    let watcher = Watcher { link, ticket, stopped, news: None, last: None };
    let next = |watcher: Option<Watcher>| async {
        let mut watcher = watcher?;
        let job = watcher.next().await.transpose()?;
        let watcher = job.is_ok().then_some(watcher);
        Some((job, watcher))
    };
    stream::unfold(Some(watcher), next).boxed()
}

struct Watcher {
    link: Arc<Link>,
    ticket: Ticket,
    stopped: watch::Receiver<bool>,
    news: Option<Subscriber>,
    last: Option<Job>,
}

impl Watcher {
    /// The job, once it is not as it was last. `None` if this process is stopping.
    async fn next(&mut self) -> Result<Option<Job>, Problem> {
        loop {
            if let Some(news) = &mut self.news {
                tokio::select! {
                    _ = tokio::time::timeout(LOOK_INTERVAL, news.next()) => {}
                    _ = self.stopped.wait_for(|&stopped| stopped) => return Ok(None),
                }
                while let Some(Some(_)) = news.next().now_or_never() {}
            }
            let streams = self.link.streams().await?;
            if self.news.is_none() {
                let news = streams.client.subscribe(Record::news(self.ticket)).await;
                self.news = Some(news.map_err(away)?);
            }
            let job =
                streams.record(self.ticket).await?.ok_or_else(|| self.ticket.not_found())?.job;
            if self.last.as_ref() != Some(&job) {
                return Ok(Some(self.last.insert(job).clone()));
            }
        }
    }
}
