//! Works on the chunks of the inputs in parallel, and delivers the results in input order.
//!
//! Each thread reads a chunk and works on it while it is in that core's cache. Whichever thread
//! finds the next result ready delivers it, so none waits for another's write.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use arrow_schema::SchemaRef;

use crate::chunk::{Body, Chunk, Position};
use crate::error::guarded;
use crate::input::{Next, Reader, Unparsed};
use crate::{Error, Result, Run};

/// As much as a main thread has, where conditions are otherwise compiled.
const STACK_BYTES: usize = 8 << 20;

/// Gives the number of blank lines. The first failure in input order ends the run.
pub fn run<T: Send>(
    reader: Reader,
    settings: &Run,
    work: impl Fn(&Chunk) -> Result<T> + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<u64> {
    let pipeline = Pipeline {
        schema: reader.schema().clone(),
        reader: Mutex::new(reader),
        threads: settings.thread_count(),
        progress: settings.progress,
        work: &work,
        deliver: Mutex::new(Box::new(deliver)),
        state: Mutex::default(),
        changed: Condvar::new(),
    };
    thread::scope(|scope| pipeline.serve(scope, pipeline.threads - 1));
    let state = pipeline.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.failure.map_or(Ok(state.blank_lines), Err)
}

type Deliver<'a, T> = dyn FnMut(T) -> Result<()> + Send + 'a;

struct Pipeline<'a, T> {
    schema: SchemaRef,
    reader: Mutex<Reader>,
    threads: usize,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
    work: &'a (dyn Fn(&Chunk) -> Result<T> + Sync),
    deliver: Mutex<Box<Deliver<'a, T>>>,
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    /// The chunks that are read but not delivered.
    slots: VecDeque<Slot<T>>,
    /// The number of the first slot's chunk.
    first: usize,
    /// The number of the first chunk that is not counted, and where it starts.
    uncounted: (usize, Position),
    blank_lines: u64,
    is_delivering: bool,
    failure: Option<Error>,
}

struct Slot<T> {
    starts_file: bool,
    /// Its rows and its lines.
    size: Option<(u64, u64)>,
    start: Option<Position>,
    result: Option<Result<T>>,
}

impl<'a, T: Send> Pipeline<'a, T> {
    /// Each thread starts the next once it has work, so a small input starts few.
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut more_threads: usize) {
        let _stops_the_others = StopOnPanic(self);
        while let Some((number, unparsed)) = self.take() {
            if let Some(rest) = std::mem::take(&mut more_threads).checked_sub(1) {
                // If the system refuses a thread, the others do its share.
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                let _ = thread.spawn_scoped(scope, move || self.serve(scope, rest));
            }
            let result = self.process(number, unparsed);
            self.finish(number, result);
        }
    }

    fn take(&self) -> Option<(usize, Result<Unparsed>)> {
        let mut reader = lock(&self.reader);
        let unparsed = loop {
            let has_room = |state: &State<T>| state.slots.len() < self.threads * 2;
            drop(self.wait_until(has_room)?);
            match reader.next() {
                Ok(Next::Chunk(unparsed)) => break Ok(unparsed),
                Ok(Next::Waiting) => {}
                Ok(Next::End) => return None,
                Err(failure) => break Err(failure),
            }
        };
        self.progress.inspect(|show| show(reader.bytes_read()));
        let starts_file = unparsed.as_ref().is_ok_and(|it| it.starts_file);
        let mut state = lock(&self.state);
        state.slots.push_back(Slot { starts_file, size: None, start: None, result: None });
        Some((state.first + state.slots.len() - 1, unparsed))
    }

    fn process(&self, number: usize, unparsed: Result<Unparsed>) -> Result<T> {
        let parsed = unparsed.map(|it| (it.origin, guarded(it.parse)));
        self.count(number, parsed.as_ref().ok().and_then(|(_, body)| body.as_ref().ok()));
        let start = || {
            let start = |state: &State<T>| state.slots[number - state.first].start;
            let counted = self.wait_until(|state| start(state).is_some());
            counted.and_then(|state| start(&state)).unwrap_or_default()
        };
        let (origin, body) = parsed?;
        let body = body.map_err(|cause| origin.failure(start(), cause))?;
        (self.work)(&Chunk { body, origin, schema: &self.schema, start: &start })
    }

    fn count(&self, number: usize, body: Option<&Body>) {
        let state = &mut *lock(&self.state);
        let size = body.map_or((0, 0), |body| (body.rows() as u64, body.lines() as u64));
        state.slots[number - state.first].size = Some(size);
        state.blank_lines += body.map_or(0, |body| body.blank_lines() as u64);
        let (next, at) = &mut state.uncounted;
        while let Some(slot) = state.slots.get_mut(*next - state.first)
            && let Some((rows, lines)) = slot.size
        {
            if slot.starts_file {
                *at = Position { row: at.row, ..Position::default() };
            }
            slot.start = Some(*at);
            (at.row, at.row_in_file, at.line) =
                (at.row + rows, at.row_in_file + rows, at.line + lines);
            *next += 1;
        }
        self.changed.notify_all();
    }

    fn finish(&self, number: usize, result: Result<T>) {
        let mut state = lock(&self.state);
        let index = number - state.first;
        state.slots[index].result = Some(result);
        while !state.is_delivering
            && state.failure.is_none()
            && let Some(result) = state.slots.front_mut().and_then(|slot| slot.result.take())
        {
            state.is_delivering = true;
            drop(state);
            let delivered = result.and_then(|result| lock(&self.deliver)(result));
            state = lock(&self.state);
            state.is_delivering = false;
            state.failure = state.failure.take().or(delivered.err());
            state.slots.pop_front();
            state.first += 1;
            self.changed.notify_all();
        }
    }

    /// `None` once the run has failed.
    fn wait_until(&self, holds: impl Fn(&State<T>) -> bool) -> Option<MutexGuard<'_, State<T>>> {
        let must_wait = |state: &mut State<T>| state.failure.is_none() && !holds(state);
        let state = self.changed.wait_while(lock(&self.state), must_wait);
        Some(state.unwrap_or_else(PoisonError::into_inner)).filter(|state| state.failure.is_none())
    }
}

impl<T> Default for State<T> {
    fn default() -> Self {
        Self {
            slots: VecDeque::new(),
            first: 0,
            uncounted: (0, Position::default()),
            blank_lines: 0,
            is_delivering: false,
            failure: None,
        }
    }
}

/// Without it, the other threads would wait for ever for a chunk whose thread has panicked.
struct StopOnPanic<'a, 'b, T>(&'a Pipeline<'b, T>);

impl<T> Drop for StopOnPanic<'_, '_, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.state).failure = Some(Error::Data("a thread has panicked".to_owned()));
            self.0.changed.notify_all();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
