//! What the service says of itself.

use serde::Serialize;
use utoipa::ToSchema;

/// The process is up.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    pub status: &'static str,
    /// The version of ludograph.
    pub version: &'static str,
}

/// Whether the service has all its parts.
#[derive(Serialize, ToSchema)]
pub struct Readiness {
    /// `ready`, or `degraded` if it solves without the cache.
    pub status: &'static str,
    /// If degraded, the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// The size and use of the cache.
#[derive(Serialize, ToSchema)]
pub struct CacheStatus {
    /// False if the store is damaged or its disk is full. `/ready` gives the reason.
    pub available: bool,
    /// Proven positions on disk.
    pub entries: u64,
    /// Bytes that the store takes on disk. The inputs and results of jobs are apart.
    pub disk_bytes: u64,
    /// The configured bound. Near it, the results that cost least are dropped.
    pub disk_limit_bytes: u64,
    /// Replies since start-up whose `stats.cache` was `hit`.
    pub hits: u64,
    /// Replies since start-up whose `stats.cache` was `miss`.
    pub misses: u64,
}
