//! Cuts a table into pieces and works on them in parallel, without the GIL.
//!
//! Threads last for one call, so a forked process has no dead pool to wait for.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use arrow_array::{RecordBatch, RecordBatchReader};
use pyo3::prelude::*;
use pyo3_arrow::PyTable;
use pyo3_arrow::input::AnyRecordBatch;

use crate::errors::Result;

/// Enough rows to repay starting a thread, and few enough to share the work out evenly.
const PIECE_ROWS: usize = 1 << 17;
/// How often the caller's thread takes the GIL to look for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Rows in memory, and how to work on them.
#[derive(FromPyObject)]
pub struct Job(AnyRecordBatch, Rows, FirstRow, Threads);

type Rows = usize;
/// The number of the first row, in a longer input.
type FirstRow = u64;
type Threads = Option<NonZeroUsize>;

impl Job {
    pub fn rows(&self) -> usize {
        self.1
    }

    /// One table for each of the batches that `work` makes of a piece.
    pub fn tables<const SIDES: usize>(
        self,
        py: Python<'_>,
        work: impl Fn(&RecordBatch, u64) -> rowsplit::Result<[RecordBatch; SIDES]> + Sync,
    ) -> Result<Vec<PyTable>> {
        let mut sides = [const { Vec::new() }; SIDES];
        self.run(py, work, |batches| {
            sides.iter_mut().zip(batches).for_each(|(side, batch)| side.push(batch));
        })?;
        let table = |mut batches: Vec<RecordBatch>| {
            let schema = batches[0].schema();
            batches.retain(|batch| batch.num_rows() > 0);
            Ok(PyTable::try_new(batches, schema)?)
        };
        sides.into_iter().map(table).collect()
    }

    /// Gives each piece and the number of its first row to `work`, and the results to `take`, in
    /// order. There is at least one piece. It fails as the first piece that fails.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl Fn(&RecordBatch, u64) -> rowsplit::Result<T> + Sync,
        take: impl FnMut(T) + Send,
    ) -> Result<()> {
        let Self(data, rows, first_row, threads) = self;
        let pieces = Mutex::new(Pieces::new(data.into_reader()?, first_row));
        let results = Mutex::new(InOrder { take, taken: 0, waiting: BTreeMap::new(), error: None });
        let step = || {
            let Some((index, piece)) = lock(&pieces).next() else { return false };
            let result = piece.and_then(|(batch, first_row)| work(&batch, first_row));
            if result.is_err() {
                lock(&pieces).is_over = true;
            }
            lock(&results).add(index, result);
            true
        };
        let lead = || {
            let mut checked = Instant::now();
            while step() {
                if checked.elapsed() > SIGNAL_INTERVAL {
                    Python::attach(|py| py.check_signals())
                        .inspect_err(|_| lock(&pieces).is_over = true)?;
                    checked = Instant::now();
                }
            }
            PyResult::Ok(())
        };
        py.detach(|| {
            thread::scope(|scope| {
                for _ in 1..thread_count(rows, threads) {
                    // Where no thread can be started, the others do its share.
                    let _ = thread::Builder::new().spawn_scoped(scope, || while step() {});
                }
                lead()
            })
        })?;
        lock(&results).error.take().map_or(Ok(()), |error| Err(error.into()))
    }
}

fn thread_count(rows: usize, threads: Threads) -> usize {
    match rows / PIECE_ROWS {
        0 | 1 => 1,
        most => threads
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, |it| it.get().min(most)),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Pieces {
    batches: Box<dyn RecordBatchReader + Send>,
    /// A long batch, and how many of its rows are handed out.
    rest: Option<(RecordBatch, usize)>,
    next_row: u64,
    count: usize,
    is_over: bool,
}

impl Pieces {
    fn new(batches: Box<dyn RecordBatchReader + Send>, next_row: u64) -> Self {
        Self { batches, rest: None, next_row, count: 0, is_over: false }
    }

    fn next(&mut self) -> Option<(usize, rowsplit::Result<(RecordBatch, u64)>)> {
        if self.is_over {
            return None;
        }
        let batch = match self.rest.take() {
            Some((batch, start)) => Ok(self.cut(batch, start)),
            None => match self.batches.next() {
                Some(batch) => batch.map(|batch| self.cut(batch, 0)),
                None => {
                    self.is_over = true;
                    Ok((self.count == 0).then(|| RecordBatch::new_empty(self.batches.schema()))?)
                }
            },
        };
        let (index, first_row) = (self.count, self.next_row);
        self.count += 1;
        self.next_row += batch.as_ref().map_or(0, |batch| batch.num_rows() as u64);
        Some((index, batch.map(|batch| (batch, first_row)).map_err(Into::into)))
    }

    fn cut(&mut self, batch: RecordBatch, start: usize) -> RecordBatch {
        match batch.num_rows() - start {
            left if left > PIECE_ROWS => {
                let piece = batch.slice(start, PIECE_ROWS);
                self.rest = Some((batch, start + PIECE_ROWS));
                piece
            }
            _ if start == 0 => batch,
            left => batch.slice(start, left),
        }
    }
}

/// Holds back each result until those before it are taken.
struct InOrder<T, F> {
    take: F,
    taken: usize,
    waiting: BTreeMap<usize, rowsplit::Result<T>>,
    error: Option<rowsplit::Error>,
}

impl<T, F: FnMut(T)> InOrder<T, F> {
    fn add(&mut self, index: usize, result: rowsplit::Result<T>) {
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.taken) {
            match result {
                Ok(value) => {
                    (self.take)(value);
                    self.taken += 1;
                }
                Err(error) => self.error = Some(error),
            }
        }
    }
}
