//! Joins what frameworks provide with what uses it.
//!
//! A key is found by a recorded lookup, as a name is. A route's whole pattern may come from any file that has
//! routing, so those files are read together, once, into a [`RouteTable`]. Whoever reads that records one lookup.

#[cfg(test)]
mod applications;
mod chains;
mod edges;
mod handlers;
mod linked;
mod pointers;
mod prefixes;
mod rpc;
mod table;
mod templates;
#[cfg(test)]
mod tests;

pub(crate) use edges::add_edges;
pub(crate) use rpc::provided_methods;
pub use table::RouteTable;
