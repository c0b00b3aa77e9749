//! Who runs, and on how many threads. This is a pure function of the tasks in progress.

use std::cmp::Reverse;
use std::time::Duration;

/// A task moves down a level when its time on a thread passes each of these.
const LEVELS: [Duration; 4] = [
    Duration::from_millis(4),
    Duration::from_millis(32),
    Duration::from_millis(256),
    Duration::from_secs(1),
];
const DEEP: usize = LEVELS.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Someone is waiting for the reply.
    Request,
    /// A job, or a line of a batch.
    Background,
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub class: Class,
    /// How long it has had a thread.
    pub served: Duration,
}

impl Task {
    fn level(&self) -> usize {
        LEVELS.partition_point(|&end| end <= self.served)
    }

    /// Whether this is a request that has had its first try. Without a thread, it is in the queue.
    pub fn is_search(&self) -> bool {
        self.class == Class::Request && self.level() > 0
    }
}

/// The threads for each of `tasks`, which are in order of arrival.
pub fn allot(tasks: &[Task], threads: usize) -> Vec<usize> {
    let of = |class: Class, wanted: fn(usize) -> bool| -> Vec<usize> {
        (0..tasks.len()).filter(|&i| tasks[i].class == class && wanted(tasks[i].level())).collect()
    };
    let mut allotted = vec![0; tasks.len()];
    let mut start = |candidates: Vec<usize>, most: usize| {
        let idle = candidates.into_iter().filter(|&i| allotted[i] == 0);
        let started: Vec<usize> = idle.take(most).collect();
        started.iter().for_each(|&i| allotted[i] = 1);
        started
    };
    let (short_work, mut deep_work) =
        (of(Class::Background, |level| level < DEEP), of(Class::Background, |level| level == DEEP));
    let all_but_one_if = |claimed: bool, count: usize| count.saturating_sub(claimed.into()).max(1);

    // The quick lane has threads of its own, for the requests that have had least. Past the first
    // level the newest goes first, so that a burst of hopeless ones cannot hold up a small one.
    let mut young = of(Class::Request, |level| level < DEEP);
    young.sort_by_key(|&i| (tasks[i].level(), Reverse(if tasks[i].is_search() { i } else { 0 })));
    let quick = start(young, threads);

    // Longer searches hold a thread from first come to finish, and leave one for background work.
    let has_background = !short_work.is_empty() || !deep_work.is_empty();
    let searches = of(Class::Request, |level| level > 0);
    let leased = start(searches, all_but_one_if(has_background, threads));

    // Background work gets the rest. Its short and its deep tasks are each sure of one thread.
    let rest = threads.saturating_sub(quick.len() + leased.len());
    deep_work.sort_by_key(|&i| tasks[i].served.as_secs());
    let deep = start(deep_work, all_but_one_if(!short_work.is_empty(), rest));
    let short = start(short_work, rest.saturating_sub(deep.len()).max(1));

    // Idle threads help those who are running.
    let running = [leased, quick, deep, short].concat();
    let idle = threads.saturating_sub(running.len());
    running.iter().cycle().take(idle).for_each(|&i| allotted[i] += 1);
    allotted
}

#[cfg(test)]
mod tests {
    use super::Class::{Background, Request};
    use super::*;

    fn threads_of(tasks: &[(Class, u64)], threads: usize) -> Vec<usize> {
        let task = |&(class, ms)| Task { class, served: Duration::from_millis(ms) };
        allot(&tasks.iter().map(task).collect::<Vec<_>>(), threads)
    }

    #[test]
    fn a_lone_task_gets_every_thread() {
        for task in [(Request, 0), (Request, 9000), (Background, 0), (Background, 9000)] {
            assert_eq!(threads_of(&[task], 4), [4]);
        }
    }

    #[test]
    fn deep_searches_wait_in_order_and_new_requests_do_not() {
        let tasks = [(Request, 9000), (Request, 9000), (Request, 9000), (Request, 0)];
        assert_eq!(threads_of(&tasks, 2), [1, 1, 0, 1]);
    }

    #[test]
    fn a_small_request_overtakes_a_burst() {
        let tasks = [(Request, 9000), (Request, 5), (Request, 5), (Request, 5)];
        assert_eq!(threads_of(&tasks, 1), [1, 0, 0, 1]);
    }

    #[test]
    fn background_work_yields_but_never_stops() {
        let batch = [(Background, 0); 4];
        assert_eq!(threads_of(&batch, 4), [1, 1, 1, 1]);
        let crowded = [&batch[..], &[(Request, 9000); 4]].concat();
        assert_eq!(threads_of(&crowded, 4), [1, 0, 0, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn deep_background_tasks_take_turns() {
        assert_eq!(threads_of(&[(Background, 9000), (Background, 3000)], 1), [0, 1]);
    }
}
