//! rowsplit through its public interface.

mod conformance;
mod generated;
mod guard_page;
mod projection;
mod projection_generated;
