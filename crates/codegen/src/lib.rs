//! The code generator of rowsplit: typed IR and column layouts in, machine code out.
