//! The routines that Talend gives every job, where they are more than a call of Java's.

pub mod dates;
pub mod strings;
