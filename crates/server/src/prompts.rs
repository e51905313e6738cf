//! Prompts that lead an agent through a common job with the tools.

use rmcp::ErrorData;
use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};
use serde_json::Value;
use snapdex_query::Definition;

/// A prompt with one argument.
pub(crate) struct Template {
    pub name: &'static str,
    description: &'static str,
    argument: &'static str,
    argument_description: &'static str,
    /// `None` if the argument is required.
    default: Option<&'static str>,
    /// `{}` stands for the argument, here and in the steps.
    goal: &'static str,
    /// Each with the tool that it needs. The prompt is offered only with the first one's.
    steps: &'static [(&'static str, &'static str)],
    result: &'static str,
}

pub(crate) const TEMPLATES: &[Template] = &[
    Template {
        name: "onboard",
        description: "Learn how this code is laid out, and where to start",
        argument: "path",
        argument_description: "A folder to keep to [default: the whole repository]",
        default: Some("."),
        goal: "Introduce me to the code in {}.",
        steps: &[
            ("overview", "with path={}, for the entry points, modules and key symbols."),
            ("read", "on the main entry point and the three most central symbols, in one call."),
            ("graph", "with relation=callees and depth=2 on that entry point, to follow one flow."),
            ("health", "with check=hotspots, for the code that is hardest to change."),
        ],
        result: "Say what the code is for, what each module does, how one flow runs and what to read first. Give \
            path:line for each claim, and say what the index left out.",
    },
    Template {
        name: "debug_symbol",
        description: "Find out why a function or type misbehaves",
        argument: "symbol",
        argument_description: "name, Type.name, path:name or path:line",
        default: None,
        goal: "Find out why {} misbehaves. Ask me for the symptom if I have not given it.",
        steps: &[
            ("read", "with target={}, and heed any team note."),
            ("graph", "with symbol={} and relation=callers, then callees, then tests. Check candidates yourself."),
            ("git", "with mode=log and target={}, for what changed last."),
            ("preflight", "with action=edit on your fix, before you apply it."),
        ],
        result: "Give the likeliest cause with its evidence as path:line, the fix, and the tests that prove it.",
    },
    Template {
        name: "review_branch",
        description: "Review what this branch changes, and what that puts at risk",
        argument: "base",
        argument_description: "The branch that it will be merged into [default: main]",
        default: Some("main"),
        goal: "Review this branch against {}.",
        steps: &[
            ("review", "with base={}. Follow its cursor until you have seen every change and affected caller."),
            ("read", "on the riskiest changes, and on each caller that is broken or not updated."),
            ("graph", "with relation=impact on any change that is marked as a hub."),
        ],
        result: "List the faults that you confirmed, worst first and with path:line, then what lacks a test and the \
            commands to run. Where the risk is unknown, read the file yourself.",
    },
];

impl Template {
    pub fn is_offered(&self, tools: &[&Definition]) -> bool {
        self.steps.first().is_some_and(|(first, _)| tools.iter().any(|tool| tool.name == *first))
    }

    pub fn describe(&self) -> Prompt {
        let argument = PromptArgument::new(self.argument)
            .with_description(self.argument_description)
            .with_required(self.default.is_none());
        Prompt::new(self.name, Some(self.description), Some(vec![argument]))
    }

    /// The prompt's text, with the steps that these tools allow.
    pub fn fill(&self, arguments: &JsonObject, tools: &[&Definition]) -> Result<GetPromptResult, ErrorData> {
        let given = arguments.get(self.argument).and_then(Value::as_str).filter(|value| !value.trim().is_empty());
        let value = given.or(self.default).ok_or_else(|| {
            let problem = format!("`{}` is required. Give {}.", self.argument, self.argument_description);
            ErrorData::invalid_params(problem, None)
        })?;
        let steps = self.steps.iter().filter(|(needed, _)| tools.iter().any(|tool| tool.name == *needed));
        let steps: String =
            (1..).zip(steps).map(|(number, (tool, how))| format!("{number}. Call `{tool}` {how}\n")).collect();
        let text = format!("{}\n\n{steps}\n{}", self.goal, self.result).replace("{}", &Value::from(value).to_string());
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]))
    }
}
