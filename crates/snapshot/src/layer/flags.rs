//! The small values that share a column.

use std::cmp::Ordering;

use snapdex_model::wiring::Route;
use snapdex_model::{Confidence, FileTraits, Reference, ReferenceKind, Symbol, Visibility};

pub(crate) const SCOPE_OWN: u16 = 0;
pub(crate) const SCOPE_EXTERNAL: u16 = 1;
pub(crate) const SCOPE_UNRESOLVED: u16 = 2;
pub(crate) const SCOPE_FIRST_LINKED: u16 = 3;

fn pack<const N: usize>(bits: [bool; N]) -> u8 {
    bits.iter().rev().fold(0, |packed, &bit| packed << 1 | u8::from(bit))
}

fn unpack<const N: usize>(packed: u8) -> [bool; N] {
    std::array::from_fn(|bit| packed >> bit & 1 == 1)
}

pub(crate) fn pack_traits(traits: FileTraits) -> u8 {
    pack([traits.is_test, traits.is_generated, traits.is_vendored, traits.has_masked_secrets])
}

pub(crate) fn unpack_traits(packed: u8) -> FileTraits {
    let [is_test, is_generated, is_vendored, has_masked_secrets] = unpack(packed);
    FileTraits { is_test, is_generated, is_vendored, has_masked_secrets }
}

pub(crate) fn pack_symbol(symbol: &Symbol) -> u8 {
    symbol.visibility.code() | pack([symbol.is_test, symbol.is_declaration, symbol.is_decorated]) << 2
}

/// The visibility, and whether it is a test, a declaration and decorated.
pub(crate) fn unpack_symbol(packed: u8) -> Option<(Visibility, [bool; 3])> {
    Some((Visibility::from_code(packed & 3)?, unpack(packed >> 2)))
}

pub(crate) fn pack_reference(reference: &Reference) -> u8 {
    reference.kind.code() << 3 | reference.confidence.code() << 1 | u8::from(reference.is_member)
}

pub(crate) fn unpack_reference(packed: u8) -> Option<(ReferenceKind, Confidence, bool)> {
    Some((ReferenceKind::from_code(packed >> 3)?, Confidence::from_code(packed >> 1 & 3)?, packed & 1 == 1))
}

pub(crate) fn pack_route(route: &Route) -> u8 {
    pack([route.is_whole, route.takes_rest, route.is_inline])
}

/// Whether it is whole, takes the rest and is inline.
pub(crate) fn unpack_route(packed: u8) -> [bool; 3] {
    unpack(packed)
}

/// Compares names as ASCII lower case: the first key of the `names` table.
pub(crate) fn compare_folded(left: &[u8], right: &[u8]) -> Ordering {
    let same = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    left[same..].iter().map(u8::to_ascii_lowercase).cmp(right[same..].iter().map(u8::to_ascii_lowercase))
}
