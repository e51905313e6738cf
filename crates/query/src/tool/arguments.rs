//! Checks a request's arguments, and forgives the ways in which clients and models misspell their types.

use serde_json::{Map, Value};

use super::{Parameter, ParameterKind};
use crate::text::clip;
use crate::{Error, Result};

/// Gives each argument its parameter's name and type, and drops the optional ones that are empty.
pub(super) fn normalise(parameters: &[Parameter], given: Map<String, Value>) -> Result<Map<String, Value>> {
    let mut arguments = Map::new();
    for (name, value) in given {
        let parameter = parameters.iter().find(|parameter| is_same_word(&parameter.name, &name));
        let parameter = parameter.ok_or_else(|| {
            let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
            Error::argument(&clip(&name, 60), format!("there is no such argument. Use {}.", names.join(", ")))
        })?;
        let is_empty = value == "" || value.as_array().is_some_and(Vec::is_empty);
        if value.is_null() || (is_empty && !parameter.is_required) {
            continue;
        }
        let converted = convert(&parameter.kind, &value).ok_or_else(|| {
            let problem = format!("{} is not {}.", clip(&value.to_string(), 60), expectation(&parameter.kind));
            Error::argument(&parameter.name, problem)
        })?;
        arguments.insert(parameter.name.clone(), converted);
    }
    match parameters.iter().find(|parameter| parameter.is_required && !arguments.contains_key(&parameter.name)) {
        Some(missing) => {
            Err(Error::argument(&missing.name, format!("it is required. Give {}.", expectation(&missing.kind))))
        }
        None => Ok(arguments),
    }
}

/// Whether two names differ at most in case and separators, as `maxTokens` and `max_tokens` do.
fn is_same_word(left: &str, right: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.trim().bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(left).eq(letters(right))
}

fn convert(kind: &ParameterKind, value: &Value) -> Option<Value> {
    match kind {
        ParameterKind::Text => scalar(value).map(Value::from),
        ParameterKind::Count => {
            let number = number(value).filter(|number| number.fract() == 0.0 && *number >= 0.0)?;
            Some(Value::from(number as u32))
        }
        ParameterKind::Number => number(value).map(Value::from),
        ParameterKind::Switch => match scalar(value)?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true.into()),
            "false" | "no" | "0" => Some(false.into()),
            _ => None,
        },
        ParameterKind::List => {
            let written_out = value.as_str().and_then(|text| serde_json::from_str::<Vec<Value>>(text).ok());
            let elements = written_out.as_ref().or(value.as_array()).map_or(std::slice::from_ref(value), Vec::as_slice);
            elements.iter().map(scalar).collect::<Option<Vec<_>>>().map(Value::from)
        }
        ParameterKind::Choice(choices) => {
            let word = scalar(value)?;
            choices.iter().find(|choice| is_same_word(&choice.name, &word)).map(|choice| choice.name.as_str().into())
        }
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(elements) if elements.len() == 1 => elements.first()?.as_str().map(str::to_owned),
        _ => None,
    }
}

fn number(value: &Value) -> Option<f64> {
    scalar(value)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn expectation(kind: &ParameterKind) -> String {
    match kind {
        ParameterKind::Text => "a string".to_owned(),
        ParameterKind::Count => "a whole number, 0 or more".to_owned(),
        ParameterKind::Number => "a number".to_owned(),
        ParameterKind::Switch => "true or false".to_owned(),
        ParameterKind::List => "a list of strings".to_owned(),
        ParameterKind::Choice(choices) => {
            format!("one of {}", choices.iter().map(|choice| choice.name.as_str()).collect::<Vec<_>>().join(", "))
        }
    }
}
