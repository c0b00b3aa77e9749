//! The data folder: proofs in sled under their canonical keys, and room for the jobs beside them.
//!
//! A new proof goes to a journal and a map in memory, and a thread moves it to sled soon after.
//! At the first fault of the disk the store stops reading and writing, and solving goes on without.

mod folder;
mod journal;
pub mod record;
mod shelf;
mod transfer;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use crate::search::{Archive, Key, Proof};
use folder::Folder;
pub use folder::{Refusal, is_full};
use journal::Journal;
use shelf::Shelf;
pub use transfer::CacheEntry;

/// A proof's share of the disk when sled is at its most wasteful, under a stream of writes.
const DISK_BYTES_PER_PROOF: u64 = 1024;
const SETTLE_INTERVAL: Duration = Duration::from_millis(250);
/// With this many proofs waiting for sled, more are forgotten.
const MAX_UNSETTLED: usize = 50_000;

/// Why the store is out of use.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("the store is damaged: {0}")]
    Damaged(String),
    #[error("the store's disk failed or is full: {0}")]
    Disk(String),
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Disk(error.to_string())
    }
}

impl From<sled::Error> for Fault {
    fn from(error: sled::Error) -> Self {
        match error {
            sled::Error::Io(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub struct Store {
    disk: Option<Disk>,
    fault: OnceLock<Fault>,
}

struct Disk {
    shelf: Shelf,
    /// One takes new proofs while the other's go to sled.
    journals: [Journal; 2],
    unsettled: Mutex<Unsettled>,
    /// Held to write to the shelf. It tells whether the count there needs mending.
    writer: Mutex<bool>,
    folder: Folder,
}

#[derive(Default)]
struct Unsettled {
    journal: usize,
    new: HashMap<Key, Proof>,
    settling: Arc<HashMap<Key, Proof>>,
}

impl Store {
    /// A damaged store or a full disk is no error: see [`Self::fault`].
    pub fn open(path: &Path, disk_bytes: u64, memory_bytes: u64) -> Result<Arc<Self>, Refusal> {
        let opened = Folder::claim(path)?.and_then(|it| Disk::open(it, disk_bytes, memory_bytes));
        let mut store = Self { disk: None, fault: OnceLock::new() };
        store.disk = store.watch(opened).ok();
        let store = Arc::new(store);
        let weak = Arc::downgrade(&store);
        let writer = std::thread::Builder::new().name("store-writer".into());
        let _ = store.watch(writer.spawn(move || keep_settling(&weak)));
        Ok(store)
    }

    /// Why the store is out of use, if it is. That lasts until a restart.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    /// sled itself, for others to open their own trees in. Pass their errors to [`Self::watch`].
    pub fn db(&self) -> Result<&sled::Db, Fault> {
        Ok(&self.disk()?.shelf.db)
    }

    /// Takes the store out of use if `result` is an error.
    pub fn watch<T>(&self, result: Result<T, impl Into<Fault>>) -> Result<T, Fault> {
        result.map_err(|error| self.fail(error.into()))
    }

    /// Takes the store out of use.
    pub fn fail(&self, fault: Fault) -> Fault {
        if self.fault.set(fault.clone()).is_ok() {
            tracing::error!("{fault}; solving goes on without the cache, and nothing is deleted");
        }
        fault
    }

    /// How many proofs sled holds.
    pub fn count(&self) -> u64 {
        self.disk().map_or(0, |disk| disk.shelf.count())
    }

    pub fn disk_bytes(&self) -> u64 {
        self.db().ok().and_then(|db| db.size_on_disk().ok()).unwrap_or(0)
    }

    /// Moves all new proofs to sled, and waits for the disk.
    pub fn settle(&self) -> Result<(), Fault> {
        self.watch(self.disk()?.settle())
    }

    /// Makes everything in sled durable, the jobs' trees included.
    pub fn flush(&self) -> Result<(), Fault> {
        self.settle()?;
        let disk = self.disk()?;
        let _writer = disk.writer.lock();
        self.watch(disk.folder.checkpoint(&disk.shelf.db))
    }

    fn disk(&self) -> Result<&Disk, Fault> {
        match (self.fault(), &self.disk) {
            (None, Some(disk)) => Ok(disk),
            (fault, _) => Err(fault.cloned().unwrap_or(Fault::Damaged("it is closed".into()))),
        }
    }
}

impl Archive for Store {
    fn get(&self, key: &Key) -> Option<Proof> {
        let disk = self.disk().ok()?;
        // In this order, a proof that is moving to sled is seen in one place or the other.
        let recent = {
            let unsettled = disk.unsettled.lock();
            [unsettled.settling.get(key).cloned(), unsettled.new.get(key).cloned()]
        };
        let settled = self.watch(disk.shelf.get(key)).ok()?;
        settled.into_iter().chain(recent.into_iter().flatten()).reduce(Proof::merge)
    }

    fn put(&self, key: Key, proof: Proof) {
        let Ok(disk) = self.disk() else { return };
        let mut unsettled = disk.unsettled.lock();
        if unsettled.new.len() < MAX_UNSETTLED {
            let _ = self.watch(disk.journals[unsettled.journal].append(&key, &proof));
            let merged =
                unsettled.new.remove(&key).into_iter().fold(proof, |new, old| old.merge(new));
            unsettled.new.insert(key, merged);
        }
    }
}

impl Disk {
    fn open(folder: Folder, disk_bytes: u64, memory_bytes: u64) -> Result<Self, Fault> {
        let shelf = Shelf::new(folder.open_sled(memory_bytes)?, disk_bytes / DISK_BYTES_PER_PROOF)?;
        let journals =
            [Journal::open(&folder.file("journal-0"))?, Journal::open(&folder.file("journal-1"))?];
        let leftovers = [journals[0].leftovers()?, journals[1].leftovers()?].concat();
        let crashed = !leftovers.is_empty();
        shelf.add(leftovers)?;
        folder.checkpoint(&shelf.db)?;
        journals.iter().try_for_each(Journal::clear)?;
        Ok(Self { shelf, journals, unsettled: Mutex::default(), writer: crashed.into(), folder })
    }

    fn settle(&self) -> Result<(), Fault> {
        let mut miscounted = self.writer.lock();
        if std::mem::take(&mut *miscounted) {
            self.shelf.recount()?;
        }
        let (proofs, journal) = {
            let mut unsettled = self.unsettled.lock();
            if unsettled.new.is_empty() {
                return Ok(());
            }
            unsettled.settling = Arc::new(std::mem::take(&mut unsettled.new));
            unsettled.journal ^= 1;
            (unsettled.settling.clone(), &self.journals[unsettled.journal ^ 1])
        };
        self.shelf.add(proofs.iter().map(|(key, proof)| (*key, proof.clone())))?;
        self.folder.checkpoint(&self.shelf.db)?;
        self.unsettled.lock().settling = Arc::default();
        Ok(journal.clear()?)
    }
}

fn keep_settling(store: &Weak<Store>) {
    while store.upgrade().is_some_and(|store| store.settle().is_ok()) {
        std::thread::sleep(SETTLE_INTERVAL);
    }
}

/// A number that was saved under `key`, or 0.
fn read_number(db: &sled::Db, key: &str) -> Result<u64, Fault> {
    let bytes = db.get(key)?.and_then(|bytes| bytes.as_ref().try_into().ok());
    Ok(bytes.map_or(0, u64::from_le_bytes))
}
