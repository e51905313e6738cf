//! The rules that say how a framework declares routes.

use std::collections::BTreeMap;

use serde::Deserialize;
use snapdex_model::wiring::{Pattern, Piece};

use super::{Argument, Globs, Names};

/// How a framework declares routes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Routing {
    /// What variables that hold its routers are usually called.
    pub variables: Names,
    /// The types of its routers, as parameters are declared.
    pub types: Names,
    /// Its routes are values that are collected and passed on, so a function that is given some may give them back.
    pub are_values: bool,
    /// A slash at the end of a pattern means nothing.
    pub drops_slash: bool,
    /// What is declared on the scope is served as it stands, unless something mounts it.
    pub scope_is_root: bool,
    /// A class without a prefix has that of its base.
    pub inherits_prefix: bool,
    /// The classes each of whose public methods is a route, even with no decorator.
    pub action_classes: Names,
    /// The pattern of such a route if neither it nor its class has one, as projects usually set it up.
    pub usual_pattern: String,
    /// The variable of a module that holds its routes.
    pub module_variable: String,
    /// The variable of a module that qualifies the names of its routes.
    pub namespace_variable: String,
    /// The setting that names the module whose routes are served.
    pub root_setting: String,
    /// The folder whose classes routes name by strings.
    pub controllers: String,
    /// The methods of a class that serves a route.
    pub class_methods: Names,
    /// A function with so many parameters handles errors.
    pub error_parameters: Option<u8>,
    /// The files whose scope is served, each with the prefix that it has unless something mounts it.
    pub roots: BTreeMap<String, String>,
    /// The files that are written in Rails' language of routes.
    pub drawn: Globs,
    pub calls: Vec<CallRule>,
    pub pages: Vec<PageRule>,
}

impl Routing {
    pub fn drop_slash(&self, pattern: &mut Pattern) {
        if let Some(Piece::Literal(end)) = pattern.text.last_mut().filter(|_| self.drops_slash && !pattern.is_regex) {
            end.truncate(end.trim_end_matches('/').len());
        }
    }
}

/// What a call or a decorator does. It applies only if the arguments that its action needs are there.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CallRule {
    pub call: Names,
    pub on: On,
    pub does: Does,
    /// It applies in a file that shows no sign of the framework, and to a receiver of any name.
    pub anywhere: bool,
    /// It applies only if this argument is `true`.
    pub when: Argument,
    /// It applies only if its receiver has just declared a route.
    pub follows_route: bool,
    /// The pattern or the prefix.
    pub pattern: Argument,
    /// How the pattern is made from that argument, for which `$` stands. With none, `$` is the decorated name.
    pub writes: Option<String>,
    pub is_regex: bool,
    /// A pattern that starts with `/` or `~/` has no prefix.
    pub may_be_absolute: bool,
    pub replaces_prefix: bool,
    /// The methods. Without them, `method` holds, or else the one that the call's name has in it, or else any.
    pub methods: Argument,
    pub method: Option<String>,
    pub handler: Argument,
    /// The name of a route, or what qualifies the names in a router.
    pub name: Argument,
    /// A route's name if none is given. `[action]` and `[controller]` are the decorated function and its class.
    pub named: Option<String>,
    /// What is mounted: this argument and those after it.
    pub children: Argument,
    /// What is mounted, if it is plainly a router.
    pub child: Argument,
    /// What a new router is mounted on.
    pub parent: Argument,
    /// The function or the file that declares the routes of a new router.
    pub body: Argument,
    /// The new router serves requests by itself.
    pub is_root: bool,
    /// The new router serves what is declared on the scope in other files.
    pub gathers: bool,
    /// The new router stands for one pattern, so that its routes give none.
    pub is_endpoint: bool,
    /// The classes whose heirs make routers too, if they are called something like `*Router`.
    pub heirs_of: Names,
    pub only: Argument,
    pub except: Argument,
    pub actions: Vec<Action>,
}

/// What a rule acts on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum On {
    /// The receiver of the call.
    #[default]
    Receiver,
    /// A new router, which the call gives.
    Nothing,
    /// The router of the group, class or file around it. A call may also be on a group that it continues.
    Scope,
    /// The class that it decorates.
    Class,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Does {
    /// It declares a route.
    #[default]
    Route,
    /// It declares a route for each of its actions.
    Resource,
    /// It makes a router.
    Router,
    /// It puts routers into another.
    Mount,
    /// It changes the routes that its receiver has just declared, or else the receiver's prefix.
    Change,
    /// It makes a class a client, whose methods' routes are requests.
    Client,
}

/// One route of a resource.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Action {
    /// The member that serves it.
    pub member: String,
    pub methods: Names,
    /// What follows the resource's pattern. `%` is its last word in the singular.
    pub writes: String,
    /// `$` is the resource's name.
    pub named: String,
    /// If there are any, the route exists only if the class has the member or one of these bases.
    #[serde(default)]
    pub bases: Names,
}

/// Routes that come from the places of files.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PageRule {
    /// The folders that stand for `/`, as seen from the project's manifest.
    pub under: Names,
    pub files: Globs,
    #[serde(default)]
    pub except: Globs,
    /// Whether a file's name, unless it is `index`, is the last segment.
    #[serde(default)]
    pub names_segment: bool,
    /// The method that each export serves, which is empty for any.
    #[serde(default)]
    pub exports: BTreeMap<String, String>,
    /// The method that the functions whose names start so serve.
    #[serde(default)]
    pub functions: BTreeMap<String, String>,
    /// Whether an export that is called as a method is serves that.
    #[serde(default)]
    pub exports_methods: bool,
}
