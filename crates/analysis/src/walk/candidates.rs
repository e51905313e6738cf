//! The unresolved uses of a symbol's name, by how likely they are to mean that symbol.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use snapdex_model::{SymbolKind, Visibility};
use snapdex_snapshot::{FileId, StoredFile, StoredSymbol};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::BareMembers;

use super::{Following, Link, Walker};
use crate::Result;
use crate::code::{is_product, is_test_code, split_path, stem};
use crate::text::trailing_name;

const MOST_CANDIDATES: usize = 5_000;
/// Reading receivers needs the text, so only this many of the best by the other signs have theirs read.
const RECEIVERS_READ: usize = 200;
/// A type that is named more often than this says little about the files that name it.
const MOST_OWNER_USES: usize = 2_000;
/// A shorter name turns up in paths by chance.
const SHORTEST_TELLING_NAME: usize = 6;

const SAME_FILE: i32 = 6;
const KNOWS_THE_MODULE: i32 = 4;
const RECEIVER_RESEMBLES_OWNER: i32 = 8;
const PRODUCT_CODE: i32 = 10;
/// For a file or folder that is named after the symbol, as its tests often are.
const NAMED_AFTER_IT: i32 = 9;
/// At most this much for folders in common, a point each.
const NEARNESS: usize = 3;
/// For a use that could hardly reach the symbol, such as a method with no receiver.
const IMPLAUSIBLE: i32 = -20;

/// Uses that have a symbol's name and no known target.
#[derive(Debug, Default)]
pub struct Candidates<'a> {
    /// The most plausible first.
    pub links: Vec<Link<'a>>,
    /// Whether there are more than were looked at.
    pub is_cut: bool,
}

impl<'a> Walker<'a> {
    /// The unresolved uses of a symbol's name in its group of languages. A constructor goes by its class's name.
    pub fn candidates(&self, symbol: &StoredSymbol<'a>, following: Following) -> Result<Candidates<'a>> {
        let owner = self.owner(symbol)?;
        let named = owner.filter(|_| symbol.kind == SymbolKind::Constructor).unwrap_or(*symbol);
        let mut sites = self.view.unresolved_named(named.name, MOST_CANDIDATES)?;
        let is_cut = sites.len() >= MOST_CANDIDATES;
        sites.retain(|site| following.includes(site.kind));
        if sites.is_empty() {
            return Ok(Candidates { links: Vec::new(), is_cut });
        }
        let home = self.view.file(symbol.file)?;
        let profile = Profile::of(home.language);
        let acquainted = self.acquainted_files(&home, owner.as_ref())?;
        let is_for_tests = is_test_code(self.view, symbol)?;
        let needs_receiver = matches!(named.kind, SymbolKind::Method | SymbolKind::Field)
            && profile.scoping.bare_members != BareMembers::Freely;
        let mut scored = Vec::with_capacity(sites.len());
        for in_file in sites.chunk_by(|left, right| left.file == right.file) {
            self.stop.check()?;
            let file = self.view.file(in_file[0].file)?;
            if Profile::of(file.language).group != profile.group {
                continue;
            }
            let score = file_score(&file, &home, &named, is_for_tests)
                + KNOWS_THE_MODULE * i32::from(acquainted.contains(&file.id));
            scored.extend(in_file.iter().map(|&site| {
                let score = score + IMPLAUSIBLE * i32::from(needs_receiver && !site.is_member);
                (Reverse(score), file.path, Link::new(site, Some(symbol.id)))
            }));
        }
        let order = |(score, path, link): &(Reverse<i32>, &'a str, Link)| (*score, *path, link.site.offset);
        scored.sort_by_key(order);
        let owner_name = named.container.rsplit('.').next().filter(|name| !name.is_empty());
        let owner_name = owner_name.unwrap_or(stem(home.path)).replace('_', "").to_lowercase();
        for (score, _, link) in scored.iter_mut().filter(|(.., link)| link.site.is_member).take(RECEIVERS_READ) {
            score.0 += RECEIVER_RESEMBLES_OWNER * i32::from(resembles(&self.text_before(&link.site)?, &owner_name));
        }
        scored.sort_by_key(order);
        Ok(Candidates { links: scored.into_iter().map(|(.., link)| link).collect(), is_cut })
    }

    /// How many other definitions outside tests have a symbol's name, and so compete for its candidates.
    pub fn namesakes(&self, symbol: &StoredSymbol<'a>) -> Result<usize> {
        self.namesakes_up_to(symbol, usize::MAX)
    }

    /// The same, but it stops counting at `most`.
    pub(crate) fn namesakes_up_to(&self, symbol: &StoredSymbol<'a>, most: usize) -> Result<usize> {
        let (mut named, mut count) = (self.view.each_symbol_named(symbol.name)?, 0);
        while count < most
            && let Some(id) = named.next().transpose()?
        {
            let is_alike = self.view.symbol_kind(id)?.is_callable() == symbol.kind.is_callable();
            count += usize::from(id != symbol.id && is_alike && !self.view.traits(self.view.file_of(id)?)?.is_test);
        }
        Ok(count)
    }

    /// The files that import a symbol's file or package, or that name its type.
    fn acquainted_files(&self, home: &StoredFile, owner: Option<&StoredSymbol>) -> Result<FxHashSet<FileId>> {
        let mut files = FxHashSet::default();
        for path in [home.path, split_path(home.path).0] {
            files.extend(self.view.importers_of(home.repository, path)?.iter().map(|import| import.file));
        }
        if let Some(owner) = owner
            && self.view.estimate_references_to(owner.id)? <= MOST_OWNER_USES
        {
            files.extend(self.view.references_to(owner.id)?.iter().map(|site| site.file));
        }
        Ok(files)
    }
}

fn file_score(file: &StoredFile, home: &StoredFile, symbol: &StoredSymbol, is_for_tests: bool) -> i32 {
    if file.id == home.id {
        return SAME_FILE + KNOWS_THE_MODULE + PRODUCT_CODE + NEARNESS as i32;
    }
    let folders = std::iter::zip(split_path(file.path).0.split('/'), split_path(home.path).0.split('/'));
    let shared = folders.take_while(|(left, right)| left == right).count();
    let is_named_after_it = symbol.name.len() >= SHORTEST_TELLING_NAME && file.path.contains(symbol.name);
    let is_hidden = symbol.visibility == Visibility::Private && Profile::of(home.language).usage.privacy_holds;
    let is_out_of_reach = is_hidden || (is_for_tests && !file.traits.is_test);
    shared.min(NEARNESS) as i32
        + PRODUCT_CODE * i32::from(is_product(file.traits))
        + NAMED_AFTER_IT * i32::from(is_named_after_it)
        + IMPLAUSIBLE * i32::from(is_out_of_reach)
}

/// Whether the receiver at the end of `text` is named like the owner: `cart`, `self.get_cart()` or `carts[0]` for
/// `ShoppingCart`.
fn resembles(text: &str, owner: &str) -> bool {
    let text = if text.ends_with([')', ']']) { text.rsplit_once(['(', '[']).map_or("", |call| call.0) } else { text };
    let receiver = trailing_name(text).to_lowercase();
    let last_word = receiver.rsplit('_').next().unwrap_or_default().trim_end_matches('s');
    (last_word.len() >= 3 && owner.contains(last_word))
        || (owner.len() >= 3 && receiver.replace('_', "").contains(owner))
}
