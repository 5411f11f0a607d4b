//! Takes rowsplit conditions out of Hop, Kettle and Talend files.
