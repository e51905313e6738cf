//! The questions that can be put to a snapshot.
//!
//! Each is a [`Tool`]: a typed request, a typed answer and its text. [`tools`] lists them as [`Definition`]s, from
//! which the command line makes its subcommands and the server its MCP tools. [`Definition::prepare`] checks a
//! request's arguments, and the [`Call`] then runs against a [`Context`] to give a [`Reply`] within its budget.

#![deny(missing_docs)]

mod context;
mod error;
pub mod eval;
mod git;
mod graph;
mod health;
mod models;
#[cfg(test)]
mod neutrality;
mod notes;
mod overview;
mod preflight;
mod read;
mod review;
mod search;
mod test_wording;
pub mod text;
mod tokens;
mod tool;
mod wording;

pub use error::{Error, Result};
pub use health::HealthReport;
pub use models::{Models, Services};
pub use snapdex_analysis::Stop;
pub use tokens::count_tokens;
pub use tool::{
    Answer, Attachments, Call, Caller, Choice, Context, Definition, Evidence, Format, Freshness, Page, Parameter,
    ParameterKind, Reply, Scope, Step, Tool, Weight,
};

/// Declares the tools without a count to keep right.
macro_rules! registry {
    ($($tool:ty: $weight:ident,)*) => {
        static TOOLS: [Definition; <[&str]>::len(&[$(<$tool>::NAME),*])] = [$(Definition::of::<$tool>(Weight::$weight)),*];
    };
}

registry! {
    search::Search: Light,
    context::Briefing: Light,
    read::Read: Light,
    overview::Overview: Heavy,
    graph::Graph: Light,
    git::Git: Light,
    review::Review: HeavyOnCheckout,
    preflight::Preflight: HeavyOnCheckout,
    health::Health: Heavy,
}

/// Every tool, in the order in which they are listed to users.
pub fn tools() -> &'static [Definition] {
    &TOOLS
}
