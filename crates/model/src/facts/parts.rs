//! The two parts of a file's facts.

use serde::{Deserialize, Serialize};

use super::family::Family;
use super::ids::{ExprId, NameId};
use super::tables::Tables;
use crate::wiring::{Provided, Topic, Wiring};
use crate::{Name, ReferenceKind};

/// All that other files can see of a file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// Whose rules apply. A package manifest has the family that it configures.
    pub family: Family,
    /// What the file says of itself as a whole, such as its package; all that there is to a manifest.
    /// A key may repeat.
    pub settings: Vec<(Name, Name)>,
    /// Everything reachable from [`DefId::ROOT`](super::DefId::ROOT).
    pub tables: Tables,
    /// The keys by which frameworks find its symbols.
    pub provided: Vec<Provided>,
}

impl Outline {
    /// Whether its body says anything of routes.
    pub fn has_routing(&self) -> bool {
        self.provided.iter().any(|provided| provided.topic == Topic::Routing)
    }

    /// The values of the settings with this key, in order.
    pub fn settings_named<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The value of the first setting with this key.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings_named(key).next()
    }
}

/// What only resolving the file itself needs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// What the sites reach and the outline does not.
    pub tables: Tables,
    /// The uses of names, in order of offset.
    pub sites: Vec<Site>,
    /// The modules that it imports, in order of line.
    pub imports: Vec<ImportSite>,
    /// What frameworks make of it.
    pub wiring: Wiring,
}

/// A place that may become a [`Reference`](crate::Reference).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// The name or member; for a call with known arguments, the call; for an override, the method.
    pub expr: ExprId,
    /// How the name is used.
    pub kind: ReferenceKind,
    /// Where the name starts.
    pub offset: u32,
    /// The line of the name.
    pub line: u32,
    /// The position of the symbol that the use belongs to.
    pub from: Option<u32>,
}

/// A statement that may become an [`Import`](crate::Import).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportSite {
    /// The module as written.
    pub module: NameId,
    /// The module, or something that it defines.
    pub expr: ExprId,
    /// The line of the statement.
    pub line: u32,
}
