//! PHP.

use super::forms::{HERE_DOCUMENT, SLASHES, STARS, long};
use crate::profile::lexis::Form;
use crate::profile::names::Alphabet;
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static CODE: Lexis = Lexis::new(&[
    SLASHES,
    STARS,
    // An attribute.
    Form::Special(b'#', |text, start| text[start..].starts_with(b"#[").then_some((Part::Code, start + 2))),
    Form::Line("#"),
    long("\""),
    long("'"),
    HERE_DOCUMENT,
]);
static LEXIS: Lexis = Lexis::new(&[Form::Island("<?", "?>", &CODE)]);

const RESERVED: &str = "abstract and array as break callable case catch class clone const continue declare default die \
    do echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn \
    for foreach function global goto if implements include include_once instanceof insteadof interface isset list \
    match namespace new or print private protected public readonly require require_once return static switch throw \
    trait try unset use var while xor yield";
const TYPE_WORDS: &str = "bool false float int iterable mixed never null object parent self string true void";

pub(crate) static PHP: Profile = Profile {
    group: Group("php"),
    usage: &usage::PHP,
    names: Names {
        reserved: &[RESERVED],
        members_take_any_word: true,
        ignores_case: true,
        alphabet: Alphabet::UNICODE,
        raw: None,
        objection: |kind, _, new| {
            let is_built_in = TYPE_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(new));
            (kind.is_type() && is_built_in).then_some("is a built-in type")
        },
        confines: |_| Sharing::Repository,
        short_forms: &[],
    },
    lexis: &LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping {
        sharing: Sharing::Folder,
        namesakes: Namesakes::Variants,
        declarations: Declarations::None,
        bare_members: BareMembers::Seldom,
        fields_stand_apart: true,
        is_duck_typed: true,
        inheritance: Inheritance::InFile,
        own_object: &["this"],
        base_object: &["parent"],
    },
    modules: Modules::SERVED,
    tests: Tests {
        sure_files: &[],
        files: &["*Test", "*Tests", "*Cest", "*Spec"],
        is_in_text: |text| has_any(text, &["TestCase", "PHPUnit", "PhpSpec"]) || starts_a_line(text, &["it(", "test("]),
        lie_beside_code: false,
        marks: Marks::InTestFiles,
        prefixes: &["test"],
        command: runners::php::command,
    },
};
