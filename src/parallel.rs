//! Work on all threads of rayon's current pool. Results come out in input order, whatever the number of threads.
//!
//! Rayon is given only trait objects. It is then compiled once, and not once for each closure, which would take a
//! fifth of the build.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// The weight of a wave for each thread. Jobs of text weigh their bytes.
pub const WAVE_WEIGHT: usize = 2 << 20;

/// A job of this weight is large enough to be worth handing over, and small enough to share out evenly.
/// `tests/suite/support.rs` repeats it, to put trees across the end of a job.
pub const JOB_WEIGHT: usize = 96 << 10;

/// What even an empty job weighs, so that a wave of tiny jobs stays bounded.
const LEAST_WEIGHT: usize = 8 << 10;

/// Runs `work` on every item. Each is a job of its own, so it should take a microsecond or more.
pub fn map<Item: Send, Out: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Out + Sync,
) -> Vec<Out> {
    let (mut waiting, mut done) = (Vec::new(), Vec::new());
    for item in items {
        waiting.push(Mutex::new(Some(item)));
        done.push(Mutex::new(None));
    }
    for_each_index(waiting.len(), &|index| {
        let item = lock(&waiting[index]).take();
        *lock(&done[index]) = item.map(&work);
    });
    done.iter().map(|out| lock(out).take().expect("every job has run")).collect()
}

/// Runs two jobs side by side.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut a, mut b) = (None, None);
    run_both(Box::new(|| a = Some(first())), Box::new(|| b = Some(second())));
    a.zip(b).expect("both jobs have run")
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

fn run_both(first: Task, second: Task) {
    rayon::join(first, second);
}

fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on a stream of jobs in bounded memory, and gives the results to `sink`.
///
/// While the threads work on one wave of jobs, one of them hands on the last wave's results and reads the next.
/// Each thread has a state from `init`. They are returned for merging, and since any job may meet any
/// state, the merge must not depend on order. The first error, in input order, ends the run.
pub fn in_order<Job: Send, State: Send, Out: Send, Error: Send>(
    mut jobs: impl Iterator<Item = Result<Job, Error>> + Send,
    weight: impl Fn(&Job) -> usize + Sync,
    init: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Job) -> Out + Sync,
    mut sink: impl FnMut(Out) -> Result<(), Error> + Send,
) -> Result<Vec<State>, Error> {
    let states = Mutex::new(Vec::new());
    let idle = || lock(&states);
    let run = |job| {
        let spare = idle().pop();
        let mut state = spare.unwrap_or_else(&init);
        let out = work(&mut state, job);
        idle().push(state);
        out
    };
    let all_waves = || {
        // A lone thread waits for no other, and works best on text that is still in its cache.
        let threads = rayon::current_num_threads();
        let budget = if threads == 1 { 1 } else { WAVE_WEIGHT * threads };
        let mut end: Option<Result<(), Error>> = None;
        let (mut wave, mut results) = (Vec::new(), Vec::new());
        loop {
            let hand_on_and_read = || {
                results.drain(..).try_for_each(&mut sink)?;
                let (mut next, mut total) = (Vec::new(), 0);
                while end.is_none() && total < budget {
                    match jobs.next() {
                        Some(Ok(job)) => {
                            total += weight(&job).max(LEAST_WEIGHT);
                            next.push(job);
                        }
                        Some(Err(error)) => end = Some(Err(error)),
                        None => end = Some(Ok(())),
                    }
                }
                Ok(next)
            };
            let (next, done) = join(hand_on_and_read, || map(wave, run));
            (wave, results) = (next?, done);
            if wave.is_empty() && results.is_empty() {
                return end.unwrap_or(Ok(()));
            }
        }
    };
    // The join moves the loop into the pool, which saves waking a thread for every wave.
    let (outcome, ()) = join(all_waves, || ());
    outcome?;
    Ok(std::mem::take(&mut *idle()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_before_an_error_arrives_in_order() {
        let jobs = (0..1000).map(|job| if job == 700 { Err("broken") } else { Ok(job) });
        let mut seen = Vec::new();
        let sink = |out| {
            seen.push(out);
            Ok(())
        };
        assert_eq!(in_order(jobs, |_| JOB_WEIGHT, || (), |_, job| job * 2, sink), Err("broken"));
        assert_eq!(seen, (0..700).map(|job| job * 2).collect::<Vec<_>>());
    }
}
