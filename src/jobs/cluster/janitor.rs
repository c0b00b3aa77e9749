//! Drops old jobs, and mends what a crash left half done. All front ends may do it at once.

use std::collections::HashSet;
use std::sync::Arc;

use super::nats::{Link, Record, Streams};
use crate::api::Problem;
use crate::api::job::now_ms;
use crate::jobs::Limits;

/// A folder with no record may be a job that is still being stored, until it is this old.
const ORPHAN_MS: u64 = 60 * 60 * 1000;

pub async fn keep_tidy(link: Arc<Link>, limits: Limits) {
    let interval = (limits.retention / 2).min(3 * link.settings.lease);
    loop {
        tokio::time::sleep(interval).await;
        if let Ok(streams) = link.streams().await
            && let Err(problem) = tidy(&streams, &limits).await
        {
            tracing::warn!("could not tidy the jobs: {problem}");
        }
    }
}

async fn tidy(streams: &Streams, limits: &Limits) -> Result<(), Problem> {
    // An entry is made after its record, so in this order no new job looks like a stray entry.
    let entries = streams.jobs.names().await?;
    let records = streams.records(None).await?;
    mend_queue(streams, entries, &records).await?;
    drop_orphans(streams, &records).await?;
    expire(streams, limits, ended_oldest_first(records)).await
}

/// Leaves one entry for each unfinished job. A killed server can bring back those of ended ones.
async fn mend_queue(
    streams: &Streams,
    entries: Vec<String>,
    records: &[Record],
) -> Result<(), Problem> {
    let mut strays: HashSet<_> = entries.into_iter().collect();
    for record in records.iter().filter(|record| !record.job.status.is_final()) {
        if !strays.remove(record.folder.name()) {
            streams.enqueue(record).await?;
        }
    }
    for name in strays {
        // Its leader, or another front end, may just have removed it.
        let _ = streams.jobs.withdraw(&name).await;
    }
    Ok(())
}

async fn drop_orphans(streams: &Streams, records: &[Record]) -> Result<(), Problem> {
    let in_use: HashSet<_> = records.iter().map(|record| &record.folder).collect();
    for folder in streams.folders().await? {
        if !in_use.contains(&folder) && folder.made_at_ms() + ORPHAN_MS < now_ms() {
            streams.remove_folder(&folder).await?;
        }
    }
    Ok(())
}

async fn expire(streams: &Streams, limits: &Limits, ended: Vec<Record>) -> Result<(), Problem> {
    let expiry = now_ms().saturating_sub(limits.retention.as_millis() as u64);
    let expired = ended.partition_point(|record| record.job.finished_at_ms <= Some(expiry));
    for record in &ended[..expired.max(ended.len().saturating_sub(limits.history))] {
        streams.forget(record).await?;
    }
    Ok(())
}

/// Drops the oldest ended jobs until `bytes` more would fit the disk.
pub async fn make_room(streams: &Streams, limits: &Limits, bytes: u64) -> Result<(), Problem> {
    let mut excess = (streams.file_bytes().await? + bytes).saturating_sub(limits.disk_bytes);
    if excess == 0 {
        return Ok(());
    }
    let ended = ended_oldest_first(streams.records(None).await?);
    if ended.iter().map(|record| record.bytes).sum::<u64>() < excess {
        return Err(limits.disk_full());
    }
    for record in ended {
        if excess > 0 {
            streams.forget(&record).await?;
            excess = excess.saturating_sub(record.bytes);
        }
    }
    Ok(())
}

fn ended_oldest_first(mut records: Vec<Record>) -> Vec<Record> {
    records.retain(|record| record.job.status.is_final());
    records.sort_by_key(|record| record.job.finished_at_ms);
    records
}
