//! All frameworks, and the rules for a call by its name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use snapdex_model::facts::Family;

use super::{CallRule, Framework, Names, Registration, RequestRule, UseRule};

macro_rules! rule_files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../rules/", $name, ".toml")))),*] };
}

/// Where two rules hold, the first counts.
pub(crate) static FRAMEWORKS: LazyLock<Vec<Framework>> = LazyLock::new(|| {
    let files = rule_files! {
        "actix" "alembic" "aspnet" "astro" "axum" "celery" "chi" "django" "drf" "ember" "expo" "express" "fastapi" "flask"
        "gatsby" "gin" "gorilla" "grpc" "jinja" "laravel" "lombok" "nestjs" "nethttp" "next" "nuxt" "pydantic"
        "rails" "remix" "spring" "sveltekit" "symfony"
        "dotnet" "go" "jvm" "node" "php" "python" "ruby" "rust" "builds" "customs"
    };
    let read = |(name, text)| Framework { name, ..toml::from_str(text).expect("the rules are valid") };
    files.into_iter().map(read).collect()
});

/// A rule about calls, of any kind.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Routing(&'static CallRule),
    Use(&'static UseRule),
    Request(&'static RequestRule),
    Registration(&'static Registration),
}

impl Rule {
    pub fn call(self) -> &'static Names {
        match self {
            Self::Routing(rule) => &rule.call,
            Self::Use(rule) => &rule.call,
            Self::Request(rule) => &rule.call,
            Self::Registration(rule) => &rule.call,
        }
    }
}

/// The frameworks of one group of languages.
#[derive(Default)]
pub(crate) struct Catalogue {
    pub frameworks: Vec<&'static Framework>,
    by_name: FxHashMap<&'static str, Vec<(&'static Framework, Rule)>>,
    /// Those whose names have a `*`.
    open: Vec<(&'static Framework, Rule)>,
    /// Whether any rule takes a key from the name of a call.
    pub has_keys_in_names: bool,
}

impl Catalogue {
    pub fn of(family: Family) -> Option<&'static Self> {
        static ALL: LazyLock<FxHashMap<Family, Catalogue>> = LazyLock::new(|| {
            let mut all = FxHashMap::<_, Catalogue>::default();
            for framework in FRAMEWORKS.iter() {
                framework.language.into_iter().for_each(|family| all.entry(family).or_default().add(framework));
            }
            all
        });
        ALL.get(&family)
    }

    fn add(&mut self, framework: &'static Framework) {
        self.frameworks.push(framework);
        self.has_keys_in_names |= framework.uses.iter().any(|rule| !rule.key.is_given());
        let routing = framework.routing.calls.iter().map(Rule::Routing);
        let rules =
            routing.chain(framework.uses.iter().map(Rule::Use)).chain(framework.requests.iter().map(Rule::Request));
        for rule in rules.chain(framework.rpc.registrations.iter().map(Rule::Registration)) {
            if rule.call().iter().any(|name| name.contains('*')) {
                self.open.push((framework, rule));
                continue;
            }
            let mut names: Vec<_> = rule.call().iter().filter_map(|path| path.rsplit('.').next()).collect();
            names.sort_unstable();
            names.dedup();
            names.into_iter().for_each(|name| self.by_name.entry(name).or_default().push((framework, rule)));
        }
    }

    /// Whether routers are usually called so.
    pub fn names_router(&self, name: &str) -> bool {
        self.frameworks.iter().any(|framework| framework.routing.variables.hold_variable(name))
    }

    /// The rules that may hold for a call that ends in this name.
    pub fn rules_for(&self, name: &str) -> impl Iterator<Item = (&'static Framework, Rule)> {
        let open = self.open.iter().filter(move |(_, rule)| rule.call().hold(name));
        self.by_name.get(name).into_iter().flatten().chain(open).copied()
    }
}
