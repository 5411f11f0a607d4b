//! rowsplit through its public interface.

mod conformance;
mod generated;
mod guard_page;
