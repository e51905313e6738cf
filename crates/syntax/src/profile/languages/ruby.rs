//! Ruby.

use snapdex_model::SymbolKind;

use super::forms::{HASH, HERE_DOCUMENT, interpolated, is_in_word, long, pattern, signed_character, string_until};
use crate::profile::lexis::Form;
use crate::profile::names::{Alphabet, keeps_its_case};
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static LEXIS: Lexis = Lexis::new(&[
    // Interpolation in a literal that was not seen to start.
    Form::Special(b'#', |text, start| text[start..].starts_with(b"#{").then_some((Part::Code, start + 2))),
    HASH,
    Form::Block("\n=begin", "\n=end"),
    interpolated(long("\""), "#{"),
    long("'"),
    Form::Special(b'/', pattern),
    Form::Special(b'%', percent_literal),
    Form::Special(b'?', signed_character),
    Form::Special(b'$', signed_character),
    HERE_DOCUMENT,
]);

const RESERVED: &str = "BEGIN END __ENCODING__ __FILE__ __LINE__ alias and begin break case class def defined? do else \
    elsif end ensure false for if in module next nil not or redo rescue retry return self super then true undef unless \
    until when while yield";

pub(crate) static RUBY: Profile = Profile {
    group: Group("ruby"),
    usage: &usage::RUBY,
    names: Names {
        reserved: &[RESERVED],
        // A method may have such a name, but could then not be called without a receiver.
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet { is_unicode: true, at_start: "", within: "", at_end: "?!=" },
        raw: None,
        objection,
        confines: |_| Sharing::Repository,
        short_forms: &[|name| name.strip_suffix('=').map(str::to_owned)],
    },
    lexis: &LEXIS,
    spacing: Spacing::Free,
    directives: &["#!", "# frozen_string_literal:", "# encoding:"],
    scoping: Scoping {
        sharing: Sharing::Repository,
        namesakes: Namesakes::Variants,
        declarations: Declarations::None,
        bare_members: BareMembers::Freely,
        fields_stand_apart: false,
        is_duck_typed: true,
        inheritance: Inheritance::InFile,
        own_object: &["self"],
        base_object: &["super"],
    },
    modules: Modules::BY_NAME,
    tests: Tests {
        sure_files: &["spec_helper", "rails_helper", "test_helper"],
        files: &["test_*", "*_test", "*_spec"],
        is_in_text: |text| {
            has_any(text, &["RSpec.", "Minitest::", "TestCase", "Test::Unit", "_helper\"", "_helper'", "minitest/"])
                || starts_a_line(text, &["describe "])
        },
        lie_beside_code: false,
        marks: Marks::InTestFiles,
        prefixes: &["test_"],
        command: runners::ruby::command,
    },
};

fn objection(kind: SymbolKind, old: &str, new: &str) -> Option<&'static str> {
    match [old, new].map(|name| name.ends_with('=')) {
        [true, false] => Some("must end in `=`, since it is called by assignments"),
        [false, true] => Some("ends in `=`, so only assignments could call it"),
        _ if new.ends_with(['?', '!']) && !kind.is_callable() => Some("ends in a sign that only a method may have"),
        _ => keeps_its_case(kind, old, new),
    }
}

/// `%w[…]`, `%r{…}` and their like, up to the first closing bracket.
fn percent_literal(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let open = start + 1 + usize::from(b"wWiIqQrx".contains(text.get(start + 1)?));
    let kind = b"([{|".iter().position(|bracket| Some(bracket) == text.get(open))?;
    (!text[..start].last().is_some_and(is_in_word)).then_some(())?;
    string_until(text, open + 1, &b")]}|"[kind..=kind])
}
