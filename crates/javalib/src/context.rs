//! What a function may know beyond its arguments, and where it keeps what it computes.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bumpalo::Bump;
use elsa::FrozenVec;

use crate::{Exception, Items, JavaObject, Object, Result, Value, Zone};

/// Settings that are fixed when a condition is compiled.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub zone: Zone,
    pub limits: ValueLimits,
    /// The seed of `Math.random()`.
    pub seed: u64,
    /// The present, if the caller has set it.
    pub pinned_now: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueLimits {
    /// The size of one computed text or array.
    pub value_bytes: usize,
    /// The digits of one computed BigDecimal.
    pub decimal_digits: usize,
    /// The backtracking steps of one regex search.
    pub regex_backtracking: usize,
}

impl Default for ValueLimits {
    fn default() -> Self {
        Self { value_bytes: 64 << 20, decimal_digits: 10_000, regex_backtracking: 1_000_000 }
    }
}

/// One thread's state during one call. Computed values live here until [`Context::release`].
pub struct Context {
    pub environment: Arc<Environment>,
    /// The present, in milliseconds since 1970.
    pub now: i64,
    pub cancelled: Option<Arc<AtomicBool>>,
    /// The number of the row in hand, which `Math.random()` follows from.
    pub row: Cell<u64>,
    /// Roughly the bytes held. Generated code watches it, and releases between rows.
    pub held: Cell<usize>,
    scratch: Bump,
    kept: FrozenVec<Box<dyn Any>>,
    prepared: RefCell<Vec<(Box<[u8]>, Object)>>,
}

/// What an object on the heap is taken to weigh.
const OBJECT_BYTES: usize = 4096;
/// What one row's values may take together, however low the limit on each is.
const HELD_BYTES: usize = 256 << 20;
const PREPARED_CAPACITY: usize = 32;

impl Context {
    pub fn new(environment: Arc<Environment>, now: i64) -> Self {
        Self {
            environment,
            now,
            cancelled: None,
            row: Cell::new(0),
            held: Cell::new(0),
            scratch: Bump::new(),
            kept: FrozenVec::new(),
            prepared: RefCell::default(),
        }
    }

    pub fn zone(&self) -> &Zone {
        &self.environment.zone
    }

    pub fn limits(&self) -> &ValueLimits {
        &self.environment.limits
    }

    /// Refuses a computed value of this many bytes if it is past the limit. Ask before building it.
    #[inline]
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        let limit = self.limits().value_bytes;
        if bytes > limit {
            let message = format!("a computed value is larger than the limit of {limit} bytes");
            return Err(Exception::Limit.with(message));
        }
        if self.held.get() > limit.saturating_mul(4).max(HELD_BYTES) {
            return Err(
                Exception::Limit.with("the values computed for one row are too large together")
            );
        }
        Ok(())
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        (self.cancelled.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// The arena, for a value of about this many bytes.
    #[inline]
    pub fn scratch(&self, bytes: usize) -> &Bump {
        self.held.set(self.held.get().saturating_add(bytes));
        &self.scratch
    }

    #[inline]
    pub fn bytes(&self, bytes: &[u8]) -> &[u8] {
        self.scratch(bytes.len()).alloc_slice_copy(bytes)
    }

    #[inline]
    pub fn items<'a>(&'a self, values: &[Value<'a>]) -> &'a Items<'a> {
        let scratch = self.scratch(size_of_val(values) + size_of::<Items>());
        let members = scratch.alloc_slice_copy(values);
        scratch.alloc_with(|| Items::new(members))
    }

    /// Keeps a value that owns memory of its own.
    pub fn keep<T: Any>(&self, value: T) -> &T {
        self.held.set(self.held.get().saturating_add(OBJECT_BYTES));
        let kept = self.kept.push_get(Box::new(value));
        kept.downcast_ref().expect("the type that was just pushed")
    }

    pub fn object(&self, object: impl JavaObject) -> &Object {
        self.keep::<Object>(Arc::new(object))
    }

    /// The `T` built from `key` (a pattern, say) on a recent row, or else a new one.
    pub fn prepared<T: JavaObject>(
        &self,
        key: &[u8],
        build: impl FnOnce() -> Result<T>,
    ) -> Result<&Object> {
        let known = (self.prepared.borrow().iter())
            .find(|(known, object)| **known == *key && object.downcast::<T>().is_some())
            .map(|(_, object)| object.clone());
        if let Some(object) = known {
            return Ok(self.keep(object));
        }
        let object = self.object(build()?);
        let mut prepared = self.prepared.borrow_mut();
        prepared.truncate(PREPARED_CAPACITY - 1);
        prepared.insert(0, (key.into(), object.clone()));
        Ok(object)
    }

    /// Frees every computed value.
    pub fn release(&mut self) {
        self.scratch.reset();
        self.kept.as_mut().clear();
        self.held.set(0);
    }
}
