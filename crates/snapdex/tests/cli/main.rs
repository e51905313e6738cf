//! Tests of the real binary. They share one target, so that it is linked once.

mod compilers;
mod context;
mod crash;
mod damage;
mod endpoints;
mod files;
mod git;
mod graph;
mod health;
mod history;
mod http;
mod index;
mod live;
mod models;
mod overview;
mod read;
mod search;
mod search_lines;
mod serve;
mod setup;
mod ship;
mod status;
mod store;
mod support;
mod usage;
mod workspace;
