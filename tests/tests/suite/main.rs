//! rowsplit through its public interface.

mod api;
mod cases;
mod column_types;
mod conformance;
mod differences;
mod expr;
mod faults;
mod generated;
mod guard_page;
mod import;
mod limits;
mod mutations;
mod projection;
mod projection_generated;
mod row;
mod statistics;
mod talend;
