//! Keys are random, so they do not compress. Most are the hash of a qualified name that the facts hold anyway.

use serde::{Deserialize, Serialize};
use snapdex_model::SymbolKey;
use snapdex_model::facts::{DefId, Tables};

/// A name with more qualifiers has its key written out.
const MAX_QUALIFIERS: usize = 8;

#[derive(Serialize, Deserialize)]
pub(super) enum StoredKey {
    None,
    OfName,
    Written([u8; 8]),
}

/// Works out the keys of one table's declarations.
#[derive(Default)]
pub(super) struct Keys {
    name: String,
}

impl Keys {
    pub fn store(&mut self, tables: &Tables, index: usize) -> StoredKey {
        match tables.defs[index].key {
            0 => StoredKey::None,
            key if key == self.of_name(tables, index) => StoredKey::OfName,
            key => StoredKey::Written(key.to_le_bytes()),
        }
    }

    pub fn restore(&mut self, tables: &Tables, index: usize, stored: &StoredKey) -> u64 {
        match stored {
            StoredKey::None => 0,
            StoredKey::OfName => self.of_name(tables, index),
            StoredKey::Written(key) => u64::from_le_bytes(*key),
        }
    }

    /// A guess, which in a body is wrong, since its numbers continue the outline's.
    fn of_name(&mut self, tables: &Tables, index: usize) -> u64 {
        let (mut names, mut next) = ([""; MAX_QUALIFIERS], tables.defs.get(index));
        for name in &mut names {
            let Some(def) = next else { break };
            *name = tables.name(def.name.index()).unwrap_or_default();
            next = tables.defs.get(def.parent.index()).filter(|_| def.parent != DefId::ROOT);
        }
        self.name.clear();
        self.name.extend(names.into_iter().rev().filter(|name| !name.is_empty()).flat_map(|name| [".", name]).skip(1));
        SymbolKey::local(&self.name, "")
    }
}
