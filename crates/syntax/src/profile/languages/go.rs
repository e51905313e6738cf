//! Go.

use super::forms::{SLASHES, STARS, raw, short};
use crate::profile::names::Alphabet;
use crate::profile::*;

static LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, short("\""), short("'"), raw("`", "`")]);

const RESERVED: &str = "_ break case chan const continue default defer else fallthrough for func go goto if import \
    interface map package range return select struct switch type var";

pub(crate) static GO: Profile = Profile {
    group: Group("go"),
    usage: &usage::GO,
    names: Names {
        reserved: &[RESERVED],
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet::UNICODE,
        raw: None,
        objection: |kind, _, new| {
            let is_member = matches!(kind, snapdex_model::SymbolKind::Method | snapdex_model::SymbolKind::Field);
            (new == "init" && !is_member).then_some("would run as its package loads, and could not be called")
        },
        confines: |name| if name.starts_with(char::is_uppercase) { Sharing::Repository } else { Sharing::Folder },
        short_forms: &[],
    },
    lexis: &LEXIS,
    spacing: Spacing::Free,
    directives: &["//go:", "// +build", "//export ", "//line ", "// #cgo", "// #include"],
    scoping: Scoping {
        sharing: Sharing::Folder,
        namesakes: Namesakes::VariantsInFolder,
        declarations: Declarations::None,
        bare_members: BareMembers::Never,
        fields_stand_apart: false,
        is_duck_typed: false,
        inheritance: Inheritance::Embedded,
        own_object: &["self", "this"],
        base_object: &[],
    },
    modules: Modules::BY_IMPORT,
    tests: Tests {
        sure_files: &["*_test"],
        files: &[],
        is_in_text: |_| false,
        lie_beside_code: true,
        marks: Marks::InTestFiles,
        prefixes: &["Test", "Benchmark", "Example", "Fuzz"],
        command: runners::go::command,
    },
};
