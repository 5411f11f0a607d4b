//! The condition languages: text and columns in, typed IR out. No unsafe, no I/O, no Cranelift.

#![forbid(unsafe_code)]

pub mod builtins;
pub mod cells;
pub mod expr;
pub mod ir;
pub mod java;
pub mod lowering;
pub mod project;
pub mod suggest;
pub mod talend;

mod columns;
mod compile;
mod condition;
mod diagnostic;
mod evaluate;
mod optimize;
mod other_dialect;
mod settings;

pub use columns::{CellFormat, Column, Content, DeclaredType};
pub use compile::compile;
pub use condition::{Condition, Part, Reading};
pub use diagnostic::{Diagnostic, Refusal, Severity, Span};
pub use evaluate::{Evaluator, Failure, Row, compare};
pub use optimize::{ConstantSet, Members, doomed_constants, fold, simplify};
pub use settings::{Dialect, Settings, SourceLimits};

/// Runs `pass` with room on the stack. Every recursion over a tree goes through here, since a
/// chain of `+` or `?:` may be as deep as the condition is long.
#[inline]
pub fn recurse<T>(pass: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, pass)
}
