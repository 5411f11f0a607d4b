//! The rowsplit command.
