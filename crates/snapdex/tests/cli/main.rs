//! Tests of the real binary. They share one target, so that it is linked once.

mod support;
mod usage;
