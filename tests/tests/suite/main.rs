//! rowsplit through its public interface.

mod api;
mod cases;
mod column_types;
mod conformance;
mod differences;
mod faults;
mod generated;
mod guard_page;
mod projection;
mod projection_generated;
mod limits;
mod statistics;
