//! A subcommand for each query tool, made from its definition.

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use serde_json::{Map, Value};
use snapdex_query::{Caller, Choice, Definition, Parameter, ParameterKind, tools};

use crate::attachments::AttachmentArguments;
use crate::input::read_text;
use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};

const JSON_FLAG: &str = "json";
const FILE_FLAG: &str = "file";
const COMMON_HEADING: &str = "Answer";
const TOOL_WITH_ATTACHMENTS: &str = "health";

pub struct Arguments {
    tool: &'static Definition,
    values: Map<String, Value>,
    /// The file that holds the tool's pasted argument.
    file: Option<String>,
    attachments: AttachmentArguments,
    source: SourceArguments,
}

pub fn run(mut arguments: Arguments) -> Result<Outcome> {
    for name in arguments.tool.from_file {
        if let Some(Value::String(value)) = arguments.values.get_mut(*name) {
            let remedy = format!("could not read {value}. Give --{name} a file, or - for standard input");
            *value = read_text(value).context(remedy)?;
        }
    }
    if let Some((name, file)) = arguments.tool.pasted.zip(arguments.file) {
        let remedy = format!("could not read {file}. Give --{FILE_FLAG} a file, or - for standard input");
        arguments.values.insert(name.to_owned(), read_text(&file).context(remedy)?.into());
    }
    let call = arguments.tool.prepare(arguments.values, Caller::CommandLine)?;
    let context = arguments.attachments.open(&Source::new(arguments.source)?)?;
    let reply = call.run(&context)?;
    if !reply.aside.is_empty() {
        output::log(reply.aside);
    }
    output::print(reply.text)?;
    Ok(if reply.failed_check { Outcome::FailedCheck } else { Outcome::Success })
}

impl Subcommand for Arguments {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(tools().iter().map(subcommand))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        tools().iter().any(|tool| tool.name == name)
    }
}

impl FromArgMatches for Arguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = tools().iter().find_map(|tool| Some((tool, matches.subcommand_matches(tool.name)?)));
        let (tool, matches) = chosen.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        let given = tool.parameters().iter().filter_map(|each| Some((each.name.clone(), value(each, matches)?)));
        let mut values: Map<String, Value> = given.collect();
        if matches.get_flag(JSON_FLAG) {
            values.insert("format".to_owned(), "json".into());
        }
        let attachments = (tool.name == TOOL_WITH_ATTACHMENTS).then(|| AttachmentArguments::from_arg_matches(matches));
        let attachments = attachments.transpose()?.unwrap_or_default();
        let file = tool.pasted.and_then(|_| matches.get_one::<String>(FILE_FLAG).cloned());
        Ok(Self { tool, values, file, attachments, source: SourceArguments::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

fn subcommand(tool: &Definition) -> Command {
    let json = Arg::new(JSON_FLAG).long(JSON_FLAG).action(ArgAction::SetTrue).conflicts_with("format");
    let file = |name: &'static str| {
        let help = format!("Read the {name} from this file, or - for standard input");
        Arg::new(FILE_FLAG).long(FILE_FLAG).value_name("FILE").conflicts_with(name).help(help)
    };
    let command = Command::new(tool.name)
        .args(tool.parameters().iter().map(|parameter| argument(tool, parameter)))
        .args(tool.pasted.map(file))
        .arg(json.help("Short for --format json").help_heading(COMMON_HEADING));
    let command = if tool.name == TOOL_WITH_ATTACHMENTS { AttachmentArguments::augment_args(command) } else { command };
    let examples: String = tool.examples.iter().map(|example| format!("\n  snapdex {} {example}", tool.name)).collect();
    SourceArguments::augment_args(command)
        .about(tool.description.split(". ").next().unwrap_or_default().trim_end_matches('.'))
        .long_about(tool.description)
        .after_help(format!("Examples:{examples}"))
}

/// Values stay strings here. The tool converts them, so that errors read the same as over MCP.
fn argument(tool: &Definition, parameter: &Parameter) -> Arg {
    let argument = match tool.pasted == Some(parameter.name.as_str()) {
        true => Arg::new(&parameter.name).required_unless_present(FILE_FLAG),
        false => Arg::new(&parameter.name).required(parameter.is_required),
    };
    let argument = argument
        .help(parameter.summary().to_owned())
        .long_help(&parameter.description)
        .help_heading(parameter.is_common.then_some(COMMON_HEADING));
    let argument = match tool.positional.iter().position(|name| *name == parameter.name) {
        Some(position) => argument.index(position + 1),
        None => argument.long(parameter.name.replace('_', "-")),
    };
    let argument = argument.value_name(parameter.name.to_uppercase());
    match &parameter.kind {
        ParameterKind::Switch => argument.action(ArgAction::SetTrue).value_name(None),
        ParameterKind::List => argument.action(ArgAction::Append),
        ParameterKind::Choice(choices) => argument.value_parser(PossibleValuesParser::new(choices.iter().map(word))),
        ParameterKind::Count | ParameterKind::Number => argument.value_name("N"),
        ParameterKind::Text if tool.from_file.contains(&&*parameter.name) => argument.value_name("FILE"),
        ParameterKind::Text => argument,
    }
}

fn word(choice: &Choice) -> PossibleValue {
    let word = PossibleValue::new(&choice.name);
    if choice.description.is_empty() { word } else { word.help(&choice.description) }
}

fn value(parameter: &Parameter, matches: &ArgMatches) -> Option<Value> {
    match parameter.kind {
        ParameterKind::Switch => matches.get_flag(&parameter.name).then_some(true.into()),
        ParameterKind::List => Some(matches.get_many::<String>(&parameter.name)?.cloned().collect()),
        _ => matches.get_one::<String>(&parameter.name).cloned().map(Value::from),
    }
}
