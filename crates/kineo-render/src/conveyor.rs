//! Spreads jobs over threads while they are still being made, and keeps their results in order.
//!
//! The thread that makes the jobs decodes the sheets, which cannot be shared out and so sets the
//! pace. It takes a job only when it is far ahead, which also bounds what waits in memory.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

/// How many jobs may wait for each helper. A row of cells arrives all at once, and should fit.
const BACKLOG: usize = 24;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// The threads of all crews, so that films made side by side share the cores.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Locks `mutex` even if a thread panicked with it: the panic surfaces when that thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job's place in the order, for the step that must see the jobs one after another.
pub(crate) struct Turn {
    earlier: Receiver<()>,
    /// Dropping this lets the next job go, so not even a panic leaves it waiting.
    _later: Sender<()>,
}

impl Turn {
    /// Runs `step` once the job before has taken its turn.
    pub(crate) fn take<T>(self, step: impl FnOnce() -> T) -> T {
        let _disconnected = self.earlier.recv();
        step()
    }
}

/// The calling thread and its helpers.
pub(crate) struct Crew {
    helpers: usize,
}

impl Crew {
    /// At most `wanted` threads in all, and no more than there are idle cores.
    pub(crate) fn hire(wanted: usize) -> Self {
        let busy = BUSY.fetch_add(1, Relaxed);
        let helpers =
            if wanted > 1 { wanted.min(CORES.saturating_sub(busy)).max(1) - 1 } else { 0 };
        BUSY.fetch_add(helpers, Relaxed);
        Self { helpers }
    }

    /// Calls `work` on each job that `feed` submits, and `sink` on the results in order.
    ///
    /// Each thread has an `S` in which to keep buffers. If `feed` or `sink` breaks, the jobs that
    /// have not begun are dropped.
    pub(crate) fn run<J: Send, S: Default, T: Send, B>(
        self,
        feed: impl FnOnce(&mut dyn FnMut(J) -> ControlFlow<()>) -> ControlFlow<B>,
        work: impl Fn(&mut S, J, Turn) -> T + Sync,
        sink: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> ControlFlow<B> {
        let stopped = AtomicBool::new(false);
        let outlet = Mutex::new((0, BTreeMap::new(), sink));
        let perform = |scratch: &mut S, (number, job, turn): (usize, J, Turn)| {
            if stopped.load(Relaxed) {
                return;
            }
            let result = work(scratch, job, turn);
            let (next, early, sink) = &mut *lock(&outlet);
            early.insert(number, result);
            while let Some(result) = early.remove(next).filter(|_| !stopped.load(Relaxed)) {
                stopped.fetch_or(sink(result).is_break(), Relaxed);
                *next += 1;
            }
        };

        let (submit, waiting) = crossbeam_channel::unbounded();
        let drain = |scratch: &mut S| waiting.iter().for_each(|job| perform(scratch, job));
        thread::scope(|scope| {
            for _ in 0..self.helpers {
                // If the system has no thread to give, the caller does that share of the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || drain(&mut S::default()));
            }
            let (mut scratch, mut number, mut previous) = (S::default(), 0, bounded(0).1);
            let flow = feed(&mut |job| {
                let (later, next) = bounded(0);
                let turn = Turn { earlier: std::mem::replace(&mut previous, next), _later: later };
                let _always_open = submit.send((number, job, turn));
                number += 1;
                if waiting.len() > BACKLOG * self.helpers
                    && let Ok(oldest) = waiting.try_recv()
                {
                    perform(&mut scratch, oldest);
                }
                if stopped.load(Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            stopped.fetch_or(flow.is_break(), Relaxed);
            drop(submit);
            drain(&mut scratch);
            flow
        })
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.helpers + 1, Relaxed);
    }
}
