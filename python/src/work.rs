//! Runs the library's work off the interpreter's thread, so that other threads go on and Ctrl-C is heard.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use treeshape::api;

use crate::errors::{bad_input, exception};

/// How often the waiting thread looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);

/// The threads of one call, and the flag that stops them.
#[derive(Clone, Default)]
pub struct Work {
    /// 0 for as many as there are cores.
    pub threads: usize,
    pub cancelled: Arc<AtomicBool>,
}

struct KeptPool {
    process: u32,
    threads: usize,
    pool: Arc<ThreadPool>,
}

static KEPT: Mutex<Option<KeptPool>> = Mutex::new(None);

/// The last call's pool, if it suits. Rayon's global one would hang in a forked child, which has none of its threads.
fn pool(py: Python, threads: usize) -> PyResult<Arc<ThreadPool>> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    // Dropping the parent's pool would wake threads that are not there.
    std::mem::forget(kept.take_if(|kept| kept.process != process));
    if let Some(kept) = kept.as_ref().filter(|kept| kept.threads == threads) {
        return Ok(kept.pool.clone());
    }
    let pool =
        ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| bad_input(py, error.to_string()))?;
    Ok(kept.insert(KeptPool { process, threads, pool: Arc::new(pool) }).pool.clone())
}

impl Work {
    /// Tells the job to stop, and leaves its threads to it, so that the next call need not wait.
    fn abandon(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        KEPT.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// The result of `job`. At a signal it returns at once, and the job ends at its next batch of trees.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        job: impl FnOnce() -> api::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        pool(py, self.threads)?.spawn(move || {
            // After a signal nobody waits for it.
            let _ = sender.send(catch_unwind(AssertUnwindSafe(job)));
        });
        loop {
            // A receiver may pass to another thread, but not be shared with one.
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(PATIENCE)) {
                Ok(Ok(outcome)) => return outcome.map_err(|error| exception(py, error)),
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(bad_input(py, "treeshape failed on a fault of its own; please report it".to_owned()));
                }
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals().inspect_err(|_| self.abandon())?;
                }
            }
        }
    }
}
