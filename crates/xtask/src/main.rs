//! The project's own tasks: benchmarks, checks against other programs, and generated files.
//!
//! Tasks drive the `snapdex` binary from outside, as a user would: the one in `$SNAPDEX`, or else one that they build.

mod bench;
mod binary;
mod client;
mod corpus;
mod dist;
mod fit;
mod interop;
mod languages;
mod process;
mod quality;
mod schemas;
mod shortcuts;
mod workspace;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about = "Benchmarks, checks and generated files")]
enum Task {
    /// Time indexing and queries against a bare parse and ripgrep
    Bench(bench::Args),
    /// Download a pinned corpus, and print its folder
    Corpus(corpus::Args),
    /// Build a release: the archive, the npm packages, the wheel, the Homebrew formula and the plugin
    Dist(dist::Args),
    /// Fit the weights of the search ranking, and score them on projects that were left out
    Fit(fit::Args),
    /// Check snapshots and the server against sha256sum, pyarrow, LanceDB and the MCP SDK
    Interop(interop::Args),
    /// Write the tables of docs/languages.md, and measure languages against Universal Ctags
    Languages(languages::Args),
    /// Ask `serve --http` from many clients at once, heavy requests too, and watch its memory
    Load(bench::load::Args),
    /// Score the call graph, the search ranking and the verdicts against expected answers
    Quality(quality::Args),
    /// Write the schemas of answers and tables to schemas/
    Schemas(schemas::Args),
    /// Check that the shortened parses of C and Python give the facts that plain ones do
    Shortcuts(shortcuts::Args),
    /// Count the tokens that typical tasks cost, beside grep-and-read
    Tokens(quality::tokens::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Corpus(args) => corpus::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::Fit(args) => fit::run(&args),
        Task::Interop(args) => interop::run(&args),
        Task::Languages(args) => languages::run(&args),
        Task::Load(args) => bench::load::run(&args),
        Task::Quality(args) => quality::run(&args),
        Task::Schemas(args) => schemas::run(&args),
        Task::Shortcuts(args) => shortcuts::run(&args),
        Task::Tokens(args) => quality::tokens::run(&args),
    }
}
