//! The list of commands in `snapdex --help`, grouped by what a user wants to do.

use clap::Command;
use clap::builder::StyledStr;
use snapdex_query::tools;

const QUERIES: &str = "Ask about the code";
/// The groups that follow the queries.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Connect an agent", &["setup", "doctor", "serve", "edit-hook"]),
    ("Build a snapshot", &["index", "status", "init", "model", "link"]),
    ("Take results elsewhere", &["report", "export", "eval"]),
    ("Share snapshots", &["publish", "fetch", "sign", "verify", "bundle", "import", "prune"]),
    ("Tidy the store", &["list", "pin", "gc"]),
    ("Use the command line", &["completions", "help"]),
];

/// `program` with that list in its help. Clap has one heading for all commands, so each group is laid out on its own.
pub fn grouped(program: Command) -> Command {
    let mut built = program.clone();
    built.build();
    let width = built.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or_default();
    let row = |name: &str| {
        let about = built.find_subcommand(name)?.get_about().cloned().unwrap_or_default();
        Some(Command::new(format!("{name:width$}")).about(about))
    };
    let (queries, header) = (Vec::from_iter(tools().iter().map(|tool| tool.name)), *built.get_styles().get_header());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in [(QUERIES, &queries[..])].into_iter().chain(GROUPS) {
        let group =
            Command::new("").disable_help_subcommand(true).subcommands(names.iter().filter_map(|name| row(name)));
        let rows = group.help_template("{subcommands}").render_help();
        template += &format!("\n{header}{heading}:{header:#}\n{}", rows.ansi());
    }
    program.help_template(StyledStr::from(format!("{template}\n{header}Options:{header:#}\n{{options}}{{after-help}}")))
}
