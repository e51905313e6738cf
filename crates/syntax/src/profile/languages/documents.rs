//! Documents, settings, and files of no known language.

use super::forms::{HASH, SLASHES, STARS, long, raw, short};
use crate::profile::lexis::Form;
use crate::profile::names::Alphabet;
use crate::profile::*;

/// It takes the whole text for code.
pub(super) static NO_LEXIS: Lexis = Lexis::new(&[]);
static JSON_LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, short("\""), short("'")]);
static TOML_LEXIS: Lexis = Lexis::new(&[HASH, long("\"\"\""), raw("'''", "'''"), short("\""), short("'")]);
static YAML_LEXIS: Lexis = Lexis::new(&[Form::LineAfterBlank("#"), short("\""), short("'")]);
static GO_MODULE_LEXIS: Lexis = Lexis::new(&[SLASHES]);

pub(crate) static PLAIN: Profile = document("", &NO_LEXIS, Spacing::Exact);
pub(crate) static GO_MODULE: Profile = document("gomod", &GO_MODULE_LEXIS, Spacing::Free);
pub(crate) static JSON: Profile = document("json", &JSON_LEXIS, Spacing::Free);
pub(crate) static MARKDOWN: Profile = document("markdown", &NO_LEXIS, Spacing::Exact);
pub(crate) static TOML: Profile = document("toml", &TOML_LEXIS, Spacing::Free);
pub(crate) static YAML: Profile = document("yaml", &YAML_LEXIS, Spacing::Exact);

const fn document(group: &'static str, lexis: &'static Lexis, spacing: Spacing) -> Profile {
    Profile {
        group: Group(group),
        usage: &usage::DATA,
        names: Names::simple(Alphabet::UNICODE, &[]),
        lexis,
        spacing,
        directives: &[],
        scoping: Scoping::FUNCTIONS,
        modules: Modules::SERVED,
        tests: Tests::NONE,
    }
}
