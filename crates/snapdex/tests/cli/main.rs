//! Tests of the real binary. They share one target, so that it is linked once.

mod crash;
mod damage;
mod index;
mod live;
mod status;
mod store;
mod support;
mod usage;
