//! Tools without their types: what the command line and the server work with.

use std::sync::OnceLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::cursor::Cursors;
use super::reply::{Envelope, Writer};
use super::{Caller, Format, Parameter, Reply, Scope, Tool, arguments, parameter};
use crate::{Context, Error, Result};

/// No result takes fewer tokens, so a budget also bounds how many a tool has to find.
const FEWEST_TOKENS_PER_RESULT: usize = 3;

/// What a tool's calls may cost, which tells a server how many to run at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// A call reads little.
    Light,
    /// A call may read much of the snapshot, and its answer follows from the [`Evidence`](crate::Evidence).
    Heavy,
    /// The same, but a call also reads the checkout or git, which can change while the evidence does not.
    HeavyOnCheckout,
}

/// A [`Tool`] as data.
pub struct Definition {
    /// See [`Tool::NAME`].
    pub name: &'static str,
    /// See [`Tool::DESCRIPTION`].
    pub description: &'static str,
    /// See [`Tool::POSITIONAL`].
    pub positional: &'static [&'static str],
    /// See [`Tool::FROM_FILE`].
    pub from_file: &'static [&'static str],
    /// See [`Tool::PASTED`].
    pub pasted: Option<&'static str>,
    /// See [`Tool::EXAMPLES`].
    pub examples: &'static [&'static str],
    /// What its calls may cost.
    pub weight: Weight,
    parameters: OnceLock<Vec<Parameter>>,
    list_parameters: fn() -> Vec<Parameter>,
    answer_schema: fn() -> Schema,
    prepare: fn(Map<String, Value>, Caller) -> Result<Call>,
}

impl Definition {
    /// The definition of `T`.
    pub const fn of<T: Tool>(weight: Weight) -> Self {
        Self {
            name: T::NAME,
            description: T::DESCRIPTION,
            positional: T::POSITIONAL,
            from_file: T::FROM_FILE,
            pasted: T::PASTED,
            examples: T::EXAMPLES,
            weight,
            parameters: OnceLock::new(),
            list_parameters: || {
                let common = Parameter::common(T::EXTRA_FORMATS, T::DEFAULT_MAX_TOKENS);
                Parameter::of_request::<T::Request>().into_iter().chain(common).collect()
            },
            answer_schema: || {
                let generator = SchemaSettings::default().for_serialize().into_generator();
                generator.into_root_schema_for::<Envelope<T::Summary, T::Item>>()
            },
            prepare: |arguments, caller| {
                let request = Parsed::<T>::new(arguments, caller)?;
                Ok(Call { run: Box::new(move |context| request.run(context)) })
            },
        }
    }

    /// Its own arguments, and then the common ones.
    pub fn parameters(&self) -> &[Parameter] {
        self.parameters.get_or_init(self.list_parameters)
    }

    /// A flat JSON Schema of its arguments.
    pub fn input_schema(&self) -> Map<String, Value> {
        parameter::input_schema(self.parameters())
    }

    /// The JSON Schema of its answer in the `json` format.
    pub fn answer_schema(&self) -> Schema {
        let mut schema = (self.answer_schema)();
        schema.insert("title".to_owned(), format!("The answer of `{}`", self.name).into());
        schema
    }

    /// Checks the arguments. This needs no snapshot.
    pub fn prepare(&self, arguments: Map<String, Value>, caller: Caller) -> Result<Call> {
        (self.prepare)(arguments::normalise(self.parameters(), arguments)?, caller)
    }
}

type Run = dyn Fn(&Context) -> Result<Reply> + Send;

/// A request whose arguments have been checked.
pub struct Call {
    run: Box<Run>,
}

impl Call {
    /// Answers it.
    pub fn run(&self, context: &Context) -> Result<Reply> {
        (self.run)(context)
    }
}

#[derive(Deserialize)]
struct Common {
    repo: Option<String>,
    limit: Option<usize>,
    cursor: Option<String>,
    max_tokens: Option<usize>,
    #[serde(default)]
    format: Format,
}

struct Parsed<T: Tool> {
    request: T::Request,
    common: Common,
    caller: Caller,
}

impl<T: Tool> Parsed<T> {
    fn new(arguments: Map<String, Value>, caller: Caller) -> Result<Self> {
        let arguments = Value::Object(arguments);
        let invalid = |error: serde_json::Error| Error::argument(T::NAME, error.to_string());
        let common = Common::deserialize(&arguments).map_err(invalid)?;
        for (name, value) in [("limit", common.limit), ("max_tokens", common.max_tokens)] {
            if value == Some(0) {
                return Err(Error::argument(name, "0 leaves no room for an answer. Give more, or leave it out."));
            }
        }
        Ok(Self { request: T::Request::deserialize(&arguments).map_err(invalid)?, common, caller })
    }

    fn run(&self, context: &Context) -> Result<Reply> {
        context.stop.check()?;
        let (request, common, caller) = (&self.request, &self.common, self.caller);
        let cursors = Cursors::new(&context.evidence, &serde_json::to_vec(&(T::NAME, &common.repo, request))?);
        let offset = common.cursor.as_ref().map_or(Ok(0), |cursor| cursors.offset(cursor))?;
        let is_for_a_script = caller == Caller::CommandLine && common.format.is_for_programs();
        let max_tokens = common.max_tokens.or((!is_for_a_script).then_some(T::DEFAULT_MAX_TOKENS));
        let room = max_tokens.map_or(usize::MAX, |tokens| tokens.div_ceil(FEWEST_TOKENS_PER_RESULT));
        let limit = common.limit.unwrap_or_else(|| T::default_limit(request)).min(room);
        let scope = Scope { repo: common.repo.clone(), offset, limit, max_tokens };
        let answer = T::run(context, request, &scope)?;
        Writer { answer: &answer, scope: &scope, context, cursors: &cursors, format: common.format, caller }.reply()
    }
}
