//! Python, Ruby, PHP, TypeScript and JavaScript.

use heck::{ToKebabCase, ToSnakeCase};
use snapdex_model::SymbolKind;

use super::alternatives;
use super::conventions::{Conventions, Definition, FileUse, OtherSpelling, Reach};
use super::shared::{STRING_JOINS, accessed, elsewhere, field_spellings, first, in_code, plural, with_first};

const DYNAMIC: Conventions = Conventions {
    are_complete: true,
    privacy_holds: false,
    is_published: |_, is_open| is_open,
    is_alternative: alternatives::never,
    overrides_silently: true,
    inherits_constructors: true,
    finds_heirs: true,
    names_file: |_, _, _| false,
    files: FileUse::Module,
    reach: script_reach,
    spellings: script_spellings,
    inert_bases: &["Object", "Error"],
    joins: STRING_JOINS,
    lookups: &[],
    loaders: &["import(", "require(", "require.context", "glob", "readdir"],
    listers: &["readdir"],
};

pub static SCRIPT: Conventions = DYNAMIC;
pub static PAGE: Conventions = Conventions { files: FileUse::Component, ..DYNAMIC };

pub static PYTHON: Conventions = Conventions {
    reach: python_reach,
    spellings: python_spellings,
    inert_bases: &["object", "ABC", "Generic", "Exception", "ValueError", "RuntimeError", "TypeError"],
    lookups: &["getattr", "hasattr", "globals()", "locals()", "vars(", "dir(", "getmembers", "__dict__"],
    loaders: &["import_module", "__import__", "import_string", "glob", "listdir"],
    listers: &["iter_modules", "walk_packages", "listdir", "glob"],
    ..DYNAMIC
};

pub static RUBY: Conventions = Conventions {
    // Autoloaders find a constant in the file of its name.
    names_file: |_, stem, name| stem == name.to_snake_case(),
    reach: ruby_reach,
    spellings: ruby_spellings,
    inert_bases: &["Object", "StandardError", "Comparable", "Enumerable", "Singleton", "Forwardable", "Concern"],
    lookups: &["send", "respond_to", "method(", "methods", "try", "const_get", "constantize", "_eval"],
    loaders: &["require", "load", "Dir", "glob"],
    listers: &[],
    ..DYNAMIC
};

pub static PHP: Conventions = Conventions {
    privacy_holds: true,
    names_file: |_, stem, name| stem == name,
    reach: php_reach,
    spellings: php_spellings,
    inert_bases: &["Exception", "RuntimeException", "stdClass"],
    loaders: &["require", "include", "glob"],
    listers: &[],
    ..DYNAMIC
};

/// Decorators that change how something is called or built, and register it nowhere.
const PLAIN_DECORATORS: &str = "staticmethod classmethod property cached_property cache lru_cache contextmanager \
    asynccontextmanager dataclass wraps final";

fn python_reach(it: &Definition) -> Option<Reach> {
    let lines = it.head.lines().filter_map(|line| line.trim().strip_prefix('@'));
    let mut decorators = lines.filter_map(|line| line.split('(').next()?.rsplit('.').next());
    let is_registered = decorators.any(|name| !PLAIN_DECORATORS.split(' ').any(|plain| plain == name));
    // An enumeration's hooks have one underscore at each end.
    let fence = if it.has_owner { "_" } else { "__" };
    // A module's variable with two leading underscores is a marker for whatever inspects the module.
    let is_marker = it.name.starts_with("__") && it.kind.is_value() && !it.has_owner;
    first([
        (it.name.starts_with(fence) && it.name.ends_with(fence) || is_marker, Reach::Language),
        (is_registered, Reach::Decorator),
        (it.kind == SymbolKind::Field && it.is_open() && it.outer_head.contains('@'), Reach::Data),
    ])
}

fn python_spellings(it: &Definition) -> Vec<OtherSpelling> {
    let mut words = field_spellings(it);
    if it.name.starts_with("__") && !it.name.ends_with("__") && !it.container.is_empty() {
        let class = it.container.rsplit('.').next().unwrap_or_default().trim_start_matches('_');
        words.push(in_code(format!("_{class}{}", it.name)));
    }
    // Object mappers name a model in lower case, as in `basketline_set`.
    if it.kind == SymbolKind::Class && it.name.to_snake_case().contains('_') {
        words.extend([elsewhere(it.name.to_lowercase()), in_code(format!("{}_set", it.name.to_lowercase()))]);
    }
    words
}

const RUBY_HOOKS: &str = "initialize initialize_copy initialize_dup initialize_clone method_missing respond_to_missing? \
    respond_to? const_missing included extended prepended inherited method_added append_features to_s to_str to_a to_ary \
    to_h to_hash to_i to_int to_f to_proc to_path to_io to_json as_json inspect each hash eql? coerce succ call message \
    marshal_dump marshal_load encode_with init_with deconstruct deconstruct_keys pretty_print";

/// To define one of these again is to patch it, and its own code may then call what the patch defines.
const OFTEN_REOPENED: &str = "Array Class Comparable Date DateTime Enumerable File Float Hash IO Integer Kernel Logger Module \
    Net NilClass Numeric Object OpenSSL Range String Symbol Time URI Rack Rails Rake ActionController ActionDispatch \
    ActionMailer ActionView ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport";

fn ruby_reach(it: &Definition) -> Option<Reach> {
    let outermost = it.container.split('.').next().filter(|name| !name.is_empty()).unwrap_or(it.name);
    let is_reopened = OFTEN_REOPENED.split_whitespace().any(|name| name == outermost);
    first([
        (it.kind.is_callable() && it.is_among(RUBY_HOOKS), Reach::Language),
        (is_reopened, Reach::Foreign),
        (it.is_decorated, Reach::Data),
    ])
}

/// Rails and its like name a class by a symbol: `:basket_lines` for `BasketLine`, `:price` for `PriceHelper`.
fn ruby_spellings(it: &Definition) -> Vec<OtherSpelling> {
    if !(it.kind.is_type() || it.kind == SymbolKind::Module) {
        return Vec::new();
    }
    let whole = it.name.to_snake_case();
    let short = ["_helper", "_controller", "_validator"].iter().find_map(|role| whole.strip_suffix(role));
    [short.map_or_else(|| plural(&whole), str::to_owned), whole].map(elsewhere).into()
}

fn php_reach(it: &Definition) -> Option<Reach> {
    first([
        (it.name.starts_with("__"), Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (it.kind == SymbolKind::Variant, Reach::Data),
    ])
}

/// Twig reads `getTotal` as `total`. Eloquent reads `getFullNameAttribute` as `full_name`, and `scopeOpen` as `open`.
fn php_spellings(it: &Definition) -> Vec<OtherSpelling> {
    let lowered = |word| with_first(word, char::to_ascii_lowercase);
    let scope = it.name.strip_prefix("scope").filter(|rest| rest.starts_with(char::is_uppercase));
    match accessed(it).map(|rest| (rest, rest.strip_suffix("Attribute"))) {
        Some((_, Some(attribute))) => vec![in_code(attribute.to_snake_case())],
        Some((property, None)) => vec![elsewhere(lowered(property))],
        None if it.kind == SymbolKind::Method => {
            vec![in_code(scope.map_or_else(|| it.name.to_snake_case(), lowered))]
        }
        None => field_spellings(it),
    }
}

fn script_reach(it: &Definition) -> Option<Reach> {
    let (lead, is_member) = (it.lead.trim_end(), matches!(it.kind, SymbolKind::Method | SymbolKind::Field));
    let is_operand = lead.ends_with(['(', '[', ',', '=', ':', '?', '&', '|', '!'])
        || ["=>", "return", "default"].iter().any(|word| lead.ends_with(word));
    let is_expression = is_operand && it.has_modifier(&["function", "function*", "class"]);
    let is_ambient = it.has_modifier(&["declare"]) || it.outer_head.starts_with("declare ");
    // A block that adds to another package's module may be no symbol itself.
    let opened = lead.rfind("declare module").or(lead.rfind("declare global")).map(|start| &lead[start..]);
    let is_added = opened.is_some_and(|block| block.matches('{').count() > block.matches('}').count());
    first([
        (it.kind == SymbolKind::Method && it.is_among("toString toJSON valueOf then next"), Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (it.has_modifier(&["override"]), Reach::Override),
        (is_ambient || is_added, Reach::Foreign),
        (!is_member && (it.name == "default" || it.has_modifier(&["default"]) || is_expression), Reach::Value),
        (it.kind == SymbolKind::Method && !it.has_owner, Reach::Data),
        (it.kind == SymbolKind::Variant || it.kind == SymbolKind::Field && it.is_open(), Reach::Data),
    ])
}

/// Markup writes components and their properties with hyphens.
fn script_spellings(it: &Definition) -> Vec<OtherSpelling> {
    let hyphenated = Some(it.name.to_kebab_case()).filter(|word| word.contains('-') && !it.name.contains('_'));
    field_spellings(it).into_iter().chain(hyphenated.map(elsewhere)).collect()
}
