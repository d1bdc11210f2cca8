//! Long work: spread over threads in order, with a progress bar.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// More threads than this would only hold more jobs in memory.
const MOST_THREADS: usize = 256;

/// Threads that run jobs and hand back the results in order.
#[derive(Debug)]
pub struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    /// A pool of `threads` threads, or of one a core for 0. With 1, jobs run on the caller's.
    pub fn new(threads: usize) -> io::Result<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match if threads == 0 { cores() } else { threads.min(MOST_THREADS) } {
            1 => Ok(Self(None)),
            threads => rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .map(Some)
                .map(Self)
                .map_err(io::Error::other),
        }
    }

    /// Like `jobs.map(work)`. Only a few jobs for each thread are taken ahead of the results.
    pub fn map<J: Send + 'static, T: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = J>,
        work: impl Fn(J) -> T + Send + Sync + 'static,
    ) -> impl Iterator<Item = T> {
        let (mut jobs, work, mut running) = (jobs.fuse(), Arc::new(work), VecDeque::new());
        std::iter::from_fn(move || {
            let Some(pool) = &self.0 else { return jobs.next().map(&*work) };
            while running.len() < 4 * pool.current_num_threads()
                && let Some(job) = jobs.next()
            {
                let (work, (sender, receiver)) = (Arc::clone(&work), mpsc::sync_channel(1));
                // The result is unwanted if the caller has stopped listening.
                pool.spawn_fifo(move || drop(sender.send(work(job))));
                running.push_back(receiver);
            }
            running.pop_front()?.recv().ok()
        })
    }
}

/// A bar on standard error. It shows only on a terminal, and only once the work has taken a while.
#[derive(Clone, Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    /// A bar for `total` units of work.
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// Counts some work as done.
    pub fn advance(&self, units: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(500) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(units);
    }

    /// A reader that counts its bytes as work done.
    pub fn count<R: Read>(&self, reader: R) -> impl Read + use<R> {
        Counted(reader, self.clone())
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| self.1.advance(len as u64))
    }
}
