//! Hashes, for each name in an outline, all that the engine can learn from asking for that name.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, ExprId, Facts, Flags, ListId, NameId, Renumber};
use xxhash_rust::xxh3::Xxh3Default;

use crate::keys::{Parts, extended_name};

/// Past this many steps for one name, its fingerprint is that of the whole outline.
const MAX_STEPS: usize = 4_000;

/// A hash for each name of a member or an extension, and one for [`Parts::HEAD`].
pub(crate) fn fingerprints(outline: &Outline) -> Vec<(&str, u64)> {
    let facts = Facts::of(outline);
    let mut named = FxHashMap::<&str, Vec<DefId>>::default();
    named.insert(Parts::HEAD, vec![DefId::ROOT]);
    for (id, def) in facts.visible_defs() {
        if def.flags.has(Flags::MEMBER) || def.kind == DefKind::Extension {
            let name = if def.kind == DefKind::Extension { extended_name(facts, id) } else { facts.name(def.name) };
            named.entry(name).or_default().push(id);
        }
    }
    let whole = std::cell::LazyCell::new(|| hash_of(&outline.tables));
    let head = hash_of(&(outline.family, &outline.settings));
    let fingerprint = |(name, defs): (_, Vec<DefId>)| {
        let reached = Walk::new(facts).hash_from(&defs).unwrap_or_else(|| *whole);
        (name, if name == Parts::HEAD { reached ^ head } else { reached })
    };
    named.into_iter().map(fingerprint).collect()
}

fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Def(DefId),
    Expr(ExprId),
}

/// Numbers what it meets afresh, so that the hash does not depend on the rest of the file.
struct Walk<'a> {
    facts: Facts<'a>,
    hasher: Xxh3Default,
    numbers: FxHashMap<Item, u32>,
    queue: Vec<Item>,
}

impl<'a> Walk<'a> {
    fn new(facts: Facts<'a>) -> Self {
        Self { facts, hasher: Xxh3Default::new(), numbers: FxHashMap::default(), queue: Vec::new() }
    }

    /// `None` if more than [`MAX_STEPS`] can be reached.
    fn hash_from(mut self, defs: &[DefId]) -> Option<u64> {
        defs.iter().for_each(|&def| _ = self.def(def));
        defs.len().hash(&mut self.hasher);
        for step in 0..MAX_STEPS {
            match self.queue.get(step).copied() {
                None => return Some(self.hasher.finish()),
                Some(Item::Expr(expr)) => self.facts.expr(expr).renumbered(&mut self).hash(&mut self.hasher),
                // The root's header is a part of its own.
                Some(Item::Def(DefId::ROOT)) if defs != [DefId::ROOT] => self.hasher.write_u8(0),
                Some(Item::Def(id)) => {
                    let mut def = self.facts.def(id);
                    // Members are asked for by name. Only an anonymous owner is also told from others by them.
                    if def.is_symbol() || matches!(def.kind, DefKind::Extension | DefKind::Flow) || id == DefId::ROOT {
                        def.members = ListId::EMPTY;
                    }
                    def.renumbered(&mut self).hash(&mut self.hasher);
                }
            }
        }
        None
    }

    fn number(&mut self, item: Item) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.queue.push(item);
            self.queue.len() as u32
        })
    }

    fn list(&mut self, items: impl ExactSizeIterator<Item = Item>) -> ListId {
        items.len().hash(&mut self.hasher);
        items.for_each(|item| self.number(item).hash(&mut self.hasher));
        ListId::EMPTY
    }
}

impl Renumber for Walk<'_> {
    fn def(&mut self, def: DefId) -> DefId {
        DefId(self.number(Item::Def(def)))
    }

    fn expr(&mut self, expr: ExprId) -> ExprId {
        ExprId(self.number(Item::Expr(expr)))
    }

    fn name(&mut self, name: NameId) -> NameId {
        self.facts.name(name).hash(&mut self.hasher);
        NameId::EMPTY
    }

    fn defs(&mut self, list: ListId) -> ListId {
        self.list(self.facts.defs(list).map(Item::Def))
    }

    fn exprs(&mut self, list: ListId) -> ListId {
        self.list(self.facts.exprs(list).map(Item::Expr))
    }
}
