//! Keeps glibc's allocator from holding on to freed memory, which would break the memory setting.
//!
//! Left alone, each of its arenas keeps as much as the largest request that its threads have served.

use std::time::Duration;

const LARGE_BYTES: i32 = 1 << 20;
const TRIM_INTERVAL: Duration = Duration::from_secs(1);

/// Call it before any thread starts.
pub fn restrain() {
    // SAFETY: `mallopt` takes plain numbers.
    let set = |option, value| unsafe { libc::mallopt(option, value) };
    set(libc::M_MMAP_THRESHOLD, LARGE_BYTES);
    set(libc::M_TRIM_THRESHOLD, 2 * LARGE_BYTES);
    if crate::caps::address_space().is_some() {
        // Each arena claims 64 MiB of addresses.
        set(libc::M_ARENA_MAX, 2);
    }
    // Without this thread the memory only comes back later.
    let _ = std::thread::Builder::new().name("trimmer".into()).spawn(|| {
        loop {
            std::thread::sleep(TRIM_INTERVAL);
            // SAFETY: it takes a plain number, and locks each arena that it works on.
            unsafe { libc::malloc_trim(0) };
        }
    });
}
