//! Style sheets, Makefiles, Dockerfiles and Protocol Buffers.

use super::forms::{SLASHES, STARS, short};
use crate::profile::lexis::Form;
use crate::profile::names::Alphabet;
use crate::profile::*;

static CSS_LEXIS: Lexis = Lexis::new(&[STARS, short("\""), short("'")]);
static SCSS_LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, short("\""), short("'")]);
/// The rest of a line may belong to the shell, which has its own idea of a comment.
static RECIPE_LEXIS: Lexis = Lexis::new(&[Form::WholeLine("#")]);

pub(crate) static CSS: Profile = tooling("css", &CSS_LEXIS, Spacing::Free);
pub(crate) static SCSS: Profile = tooling("css", &SCSS_LEXIS, Spacing::Free);
pub(crate) static DOCKERFILE: Profile = tooling("dockerfile", &RECIPE_LEXIS, Spacing::Indentation);
pub(crate) static MAKE: Profile = tooling("make", &RECIPE_LEXIS, Spacing::Indentation);
pub(crate) static PROTOBUF: Profile = Profile {
    usage: &usage::SCHEMA,
    names: Names::simple(Alphabet::ASCII, &[]),
    directives: &[],
    ..tooling("protobuf", &SCSS_LEXIS, Spacing::Free)
};

const fn tooling(group: &'static str, lexis: &'static Lexis, spacing: Spacing) -> Profile {
    Profile {
        group: Group(group),
        usage: &usage::RUN_BY_PATH,
        names: Names::simple(Alphabet::WITH_HYPHEN, &[]),
        lexis,
        spacing,
        directives: &["#!", "# syntax=", "# escape="],
        scoping: Scoping::FUNCTIONS,
        modules: Modules::SERVED,
        tests: Tests::NONE,
    }
}
