//! Tests of rowsplit through its public interface.
