//! A tool's arguments as a flat list, read from the schema of its request type.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::Format;

/// One argument of a tool.
#[derive(Debug, Clone)]
pub struct Parameter {
    /// In snake case.
    pub name: String,
    /// One or more paragraphs; the first stands alone.
    pub description: String,
    /// What it takes.
    pub kind: ParameterKind,
    /// Whether a request must give it.
    pub is_required: bool,
    /// Whether all tools take it.
    pub is_common: bool,
}

/// The values that an argument takes.
#[derive(Debug, Clone)]
pub enum ParameterKind {
    /// A string.
    Text,
    /// A whole number that is not negative.
    Count,
    /// Any number.
    Number,
    /// True or false.
    Switch,
    /// Strings.
    List,
    /// One of a few words.
    Choice(Vec<Choice>),
}

/// One of the words that an argument takes.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The word.
    pub name: String,
    /// What it means; may be empty.
    pub description: String,
}

impl Parameter {
    /// The fields of the struct `R`.
    pub(super) fn of_request<R: JsonSchema>() -> Vec<Self> {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<R>().to_value();
        let fields = schema["properties"].as_object().into_iter().flatten();
        fields
            .map(|(name, field)| Self {
                name: name.clone(),
                description: description(field),
                kind: ParameterKind::of(field),
                is_required: elements(&schema["required"]).any(|required| required == name),
                is_common: false,
            })
            .collect()
    }

    /// The arguments that all tools take.
    pub(super) fn common(extra_formats: &[Format], default_max_tokens: usize) -> [Self; 5] {
        let formats = [Format::Text, Format::Json].iter().chain(extra_formats);
        let formats = formats.map(|format| Choice { name: format.as_str().to_owned(), description: String::new() });
        let budget = format!("The most tokens that the answer may take [default: {default_max_tokens}; none for JSON]");
        [
            ("repo", "Answer from this repository only", ParameterKind::Text),
            ("limit", "The most results to show", ParameterKind::Count),
            ("cursor", "Continue the answer that gave this cursor", ParameterKind::Text),
            ("max_tokens", budget.as_str(), ParameterKind::Count),
            ("format", "How to write the answer", ParameterKind::Choice(formats.collect())),
        ]
        .map(|(name, description, kind)| Self {
            name: name.to_owned(),
            description: description.to_owned(),
            kind,
            is_required: false,
            is_common: true,
        })
    }

    /// The first paragraph of the description.
    pub fn summary(&self) -> &str {
        self.description.split("\n\n").next().unwrap_or_default().trim_end_matches('.')
    }

    /// A schema with one type and no references, which every client accepts. The common arguments go without a
    /// description, as a server explains them once.
    fn schema(&self) -> Value {
        let mut schema = match &self.kind {
            ParameterKind::Text => json!({"type": "string"}),
            ParameterKind::Count => json!({"type": "integer"}),
            ParameterKind::Number => json!({"type": "number"}),
            ParameterKind::Switch => json!({"type": "boolean"}),
            ParameterKind::List => json!({"type": "array", "items": {"type": "string"}}),
            ParameterKind::Choice(choices) => {
                json!({"type": "string", "enum": choices.iter().map(|choice| &choice.name).collect::<Vec<_>>()})
            }
        };
        if !self.is_common && !self.description.is_empty() {
            schema["description"] = self.summary().into();
        }
        schema
    }
}

impl ParameterKind {
    fn of(field: &Value) -> Self {
        // An optional enum is a choice between that enum and null.
        let field = field["anyOf"].get(0).unwrap_or(field);
        let choices: Vec<Choice> = elements(&field["oneOf"]).flat_map(choices).collect();
        let choices = if field["enum"].is_array() { self::choices(field) } else { choices };
        match field["type"].get(0).unwrap_or(&field["type"]).as_str() {
            _ if !choices.is_empty() => Self::Choice(choices),
            Some("integer") => Self::Count,
            Some("number") => Self::Number,
            Some("boolean") => Self::Switch,
            Some("array") => Self::List,
            _ => Self::Text,
        }
    }
}

fn choices(schema: &Value) -> Vec<Choice> {
    let choice = |name: &str, description| Choice { name: name.to_owned(), description };
    match schema["const"].as_str() {
        Some(name) => vec![choice(name, description(schema))],
        None => elements(&schema["enum"]).filter_map(Value::as_str).map(|name| choice(name, String::new())).collect(),
    }
}

fn description(schema: &Value) -> String {
    let paragraphs = schema["description"].as_str().unwrap_or_default().split("\n\n");
    paragraphs.map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n")
}

fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// The schema of an object with these properties.
pub(super) fn input_schema(parameters: &[Parameter]) -> Map<String, Value> {
    let properties: Map<_, _> = parameters.iter().map(|each| (each.name.clone(), each.schema())).collect();
    let required: Vec<&str> = parameters.iter().filter(|each| each.is_required).map(|each| &*each.name).collect();
    let mut schema = Map::from_iter([("type".into(), "object".into()), ("properties".into(), properties.into())]);
    if !required.is_empty() {
        schema.insert("required".into(), required.into());
    }
    schema
}
