//! Templates, which have the ways of their host languages but for their comments and how they are used.

use super::{CSHARP, PAGE, PHP, RUBY};
use crate::profile::lexis::Form;
use crate::profile::*;

// What is in an HTML comment still runs on the server.
static ERB_LEXIS: Lexis = Lexis::new(&[Form::Block("<%#", "%>")]);
static BLADE_LEXIS: Lexis = Lexis::new(&[Form::Block("{{--", "--}}")]);
static RAZOR_LEXIS: Lexis = Lexis::new(&[Form::Block("@*", "*@")]);
static JINJA_LEXIS: Lexis = Lexis::new(&[Form::Block("{#", "#}")]);

pub(crate) static ERB: Profile = template(&RUBY, &ERB_LEXIS);
pub(crate) static BLADE: Profile = template(&PHP, &BLADE_LEXIS);
pub(crate) static RAZOR: Profile = template(&CSHARP, &RAZOR_LEXIS);
pub(crate) static JINJA: Profile = template(&PAGE, &JINJA_LEXIS);

const fn template(host: &'static Profile, lexis: &'static Lexis) -> Profile {
    Profile { lexis, usage: &usage::RUN_BY_PATH, spacing: Spacing::Exact, directives: &[], tests: Tests::NONE, ..*host }
}
