//! The tables of an outline or a body, as columns.

use serde::{Deserialize, Serialize};
use snapdex_model::facts::{Def, DefId, DefKind, Expr, ExprId, Flags, ListId, NameId, Renumber, Space, Tables};

use super::keys::{Keys, StoredKey};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTables {
    text: String,
    name_sizes: Vec<u32>,
    keys: Vec<StoredKey>,
    traits: Vec<(DefKind, Space, Flags)>,
    parents: Vec<u32>,
    /// Each declaration's name, type, value, header and members.
    links: [Vec<u32>; 5],
    exprs: Vec<Expr>,
    list_sizes: Vec<u32>,
    list_items: Vec<u32>,
    extensions: Vec<DefId>,
}

impl StoredTables {
    pub fn of(tables: &Tables) -> Self {
        let (mut keys, mut numbers) = (Keys::default(), Recoders::new(Recoder::encode));
        let mut links: [Vec<u32>; 5] = std::array::from_fn(|_| Vec::with_capacity(tables.defs.len()));
        for def in &tables.defs {
            let Def { name, ty, value, header, members, .. } = def.renumbered(&mut numbers);
            links.iter_mut().zip([name.0, ty.0, value.0, header.0, members.0]).for_each(|(all, link)| all.push(link));
        }
        let (mut list_sizes, mut list_items, mut rest) = (Vec::new(), Vec::new(), tables.lists.as_slice());
        while let Some((&size, after)) = rest.split_first() {
            let (items, others) = after.split_at(after.len().min(size as usize));
            list_sizes.push(size);
            list_items.extend(items);
            rest = others;
        }
        let mut numbers = Recoders::new(Recoder::encode);
        Self {
            text: tables.text.clone(),
            name_sizes: differences(tables.name_ends.iter().copied()),
            keys: (0..tables.defs.len()).map(|index| keys.store(tables, index)).collect(),
            traits: tables.defs.iter().map(|def| (def.kind, def.space, def.flags)).collect(),
            parents: differences(tables.defs.iter().map(|def| def.parent.0)),
            links,
            exprs: tables.exprs.iter().map(|expr| expr.renumbered(&mut numbers)).collect(),
            list_sizes,
            list_items: differences(list_items.into_iter()),
            extensions: tables.extensions.clone(),
        }
    }

    /// Columns of unequal length come only from damage, and give wrong facts but no panic.
    pub fn restore(self) -> Tables {
        let mut numbers = Recoders::new(Recoder::decode);
        let def = |(index, ((kind, space, flags), parent)): (usize, _)| {
            let [name, ty, value, header, members] = self.links.each_ref().map(|all| *all.get(index).unwrap_or(&0));
            let (name, ty, value) = (NameId(name), ExprId(ty), ExprId(value));
            let (header, members) = (ListId(header), ListId(members));
            let def = Def { name, kind, space, flags, ty, value, header, members, ..Def::default() };
            Def { parent: DefId(parent), ..def.renumbered(&mut numbers) }
        };
        let defs = self.traits.into_iter().zip(accumulate(self.parents)).enumerate().map(def).collect();
        let mut lists = Vec::with_capacity(self.list_sizes.len() + self.list_items.len());
        let mut items = accumulate(self.list_items);
        for size in self.list_sizes {
            lists.push(size);
            lists.extend(items.by_ref().take(size as usize));
        }
        let mut numbers = Recoders::new(Recoder::decode);
        let mut tables = Tables {
            defs,
            exprs: self.exprs.into_iter().map(|expr| expr.renumbered(&mut numbers)).collect(),
            lists,
            text: self.text,
            name_ends: accumulate(self.name_sizes).collect(),
            extensions: self.extensions,
        };
        let mut keys = Keys::default();
        for (index, key) in self.keys.iter().enumerate().take(tables.defs.len()) {
            tables.defs[index].key = keys.restore(&tables, index, key);
        }
        tables
    }
}

/// The step from each number to the next: even upwards and odd downwards, so that a short one is a small number.
pub(super) fn differences(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut previous = 0;
    let steps = numbers.map(|number| number.wrapping_sub(std::mem::replace(&mut previous, number)).cast_signed());
    steps.map(|step| (step << 1 ^ step >> 31).cast_unsigned()).collect()
}

/// Undoes [`differences`].
pub(super) fn accumulate(differences: Vec<u32>) -> impl Iterator<Item = u32> {
    let mut number = 0u32;
    differences.into_iter().map(move |step| {
        number = number.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
        number
    })
}

/// Facts are numbered in the order of discovery, so a number is mostly the next new one, which becomes a 1. One that
/// is not new is doubled, and so looks the same each time. Numbers must be below 2³¹.
#[derive(Default)]
pub(super) struct Recoder {
    highest: u32,
}

impl Recoder {
    pub fn encode(&mut self, number: u32) -> u32 {
        let Some(skipped) = number.checked_sub(self.highest + 1) else { return number << 1 };
        self.highest = number;
        skipped << 1 | 1
    }

    pub fn decode(&mut self, code: u32) -> u32 {
        if code & 1 == 0 {
            return code >> 1;
        }
        self.highest = self.highest.wrapping_add((code >> 1) + 1);
        self.highest
    }
}

/// A [`Recoder`] for each kind of number, all run in one direction.
struct Recoders<F> {
    recode: F,
    defs: Recoder,
    exprs: Recoder,
    names: Recoder,
    lists: Recoder,
}

impl<F: Fn(&mut Recoder, u32) -> u32> Recoders<F> {
    fn new(recode: F) -> Self {
        let (defs, exprs, names, lists) = Default::default();
        Self { recode, defs, exprs, names, lists }
    }
}

impl<F: Fn(&mut Recoder, u32) -> u32> Renumber for Recoders<F> {
    fn def(&mut self, def: DefId) -> DefId {
        DefId((self.recode)(&mut self.defs, def.0))
    }

    fn expr(&mut self, expr: ExprId) -> ExprId {
        ExprId((self.recode)(&mut self.exprs, expr.0))
    }

    fn name(&mut self, name: NameId) -> NameId {
        NameId((self.recode)(&mut self.names, name.0))
    }

    fn defs(&mut self, list: ListId) -> ListId {
        ListId((self.recode)(&mut self.lists, list.0))
    }

    fn exprs(&mut self, list: ListId) -> ListId {
        self.defs(list)
    }
}
