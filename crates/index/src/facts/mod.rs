//! Facts as a layer keeps them: postcard in a zstd frame, and no bytes at all where there is nothing to say.
//!
//! They are first rearranged into columns of small, repeating numbers, which zstd makes less than half as large.

mod keys;
mod tables;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use snapdex_model::facts::{ExprId, Family, ImportSite, Site};
use snapdex_model::wiring::{Provided, Wiring};
use snapdex_model::{Body, Name, Outline, ReferenceKind};
use snapdex_snapshot::{Error, Packed, Result};

use tables::{Recoder, StoredTables, accumulate, differences};

/// Facts that a layer can keep.
pub(crate) trait Storable: Default + PartialEq {
    type Stored: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Stored;
    fn restore(stored: Self::Stored) -> Self;
}

pub(crate) fn pack<T: Storable>(path: &str, facts: &T) -> Result<Packed> {
    if *facts == T::default() {
        return Ok(Packed::default());
    }
    let bytes = postcard::to_stdvec(&facts.store()).map_err(io::Error::other);
    bytes.and_then(|bytes| Packed::new(&bytes)).map_err(Error::io("store the facts of", Path::new(path)))
}

pub(crate) fn unpack<T: Storable>(path: &str, packed: &Packed) -> Result<T> {
    let malformed = |cause: String| Error::malformed(Path::new("facts.zst"), format!("the facts of {path}: {cause}"));
    let bytes = packed.unpack().map_err(|cause| malformed(cause.to_string()))?;
    if bytes.is_empty() {
        return Ok(T::default());
    }
    postcard::from_bytes(&bytes).map(T::restore).map_err(|cause| malformed(cause.to_string()))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOutline {
    family: Family,
    settings: Vec<(Name, Name)>,
    tables: StoredTables,
    provided: Vec<Provided>,
}

impl Storable for Outline {
    type Stored = StoredOutline;

    fn store(&self) -> StoredOutline {
        let Self { family, settings, tables, provided } = self;
        StoredOutline {
            family: *family,
            settings: settings.clone(),
            tables: StoredTables::of(tables),
            provided: provided.clone(),
        }
    }

    fn restore(StoredOutline { family, settings, tables, provided }: StoredOutline) -> Self {
        Self { family, settings, tables: tables.restore(), provided }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBody {
    tables: StoredTables,
    imports: Vec<ImportSite>,
    exprs: Vec<u32>,
    kinds: Vec<ReferenceKind>,
    offsets: Vec<u32>,
    lines: Vec<u32>,
    /// Counted from 1, with 0 for none.
    owners: Vec<u32>,
    wiring: Wiring,
}

impl Storable for Body {
    type Stored = StoredBody;

    fn store(&self) -> StoredBody {
        let (sites, mut exprs) = (self.sites.iter(), Recoder::default());
        StoredBody {
            tables: StoredTables::of(&self.tables),
            imports: self.imports.clone(),
            exprs: sites.clone().map(|site| exprs.encode(site.expr.0)).collect(),
            kinds: sites.clone().map(|site| site.kind).collect(),
            offsets: differences(sites.clone().map(|site| site.offset)),
            lines: differences(sites.clone().map(|site| site.line)),
            owners: differences(sites.map(|site| site.from.map_or(0, |position| position + 1))),
            wiring: self.wiring.clone(),
        }
    }

    fn restore(stored: StoredBody) -> Self {
        let mut exprs = Recoder::default();
        let places = accumulate(stored.offsets).zip(accumulate(stored.lines)).zip(accumulate(stored.owners));
        let site = |((expr, kind), ((offset, line), owner)): (_, (_, u32))| Site {
            expr: ExprId(exprs.decode(expr)),
            kind,
            offset,
            line,
            from: owner.checked_sub(1),
        };
        let sites = stored.exprs.into_iter().zip(stored.kinds).zip(places).map(site).collect();
        Self { tables: stored.tables.restore(), sites, imports: stored.imports, wiring: stored.wiring }
    }
}
