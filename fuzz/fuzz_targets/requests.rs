//! The request reader, with board names and moves. The first line is the query, the rest the body.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ludograph::api::Operation;

fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == b'\n');
    let query = String::from_utf8_lossy(parts.next().unwrap_or_default());
    if let Err(problem) =
        ludograph_fuzz::ask(Operation::Moves, &query, parts.next().unwrap_or_default())
    {
        assert!(!problem.to_string().is_empty());
    }
});
