//! The methods of `java.lang.Object` and `Comparable`, for every kind of value.
