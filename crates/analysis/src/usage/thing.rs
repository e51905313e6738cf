//! A definition whose usage is wanted, whether or not the view still has it.

use heck::ToSnakeCase;
use snapdex_model::{Span, Symbol, SymbolKind};
use snapdex_snapshot::{RepositoryId, StoredSymbol, View};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::{Definition, OtherSpelling, Part, Reach};

use crate::Result;
use crate::scan::line_around;
use crate::text::is_in_name;

/// How much text before a definition is read, in bytes.
const LEAD_SIZE: u32 = 300;

/// A symbol that a change took away, with the file as it was.
#[derive(Clone, Copy)]
pub struct Removed<'t> {
    /// Its repository.
    pub repository: RepositoryId,
    /// Where it was.
    pub path: &'t str,
    /// The symbol, as a place in `text`.
    pub symbol: &'t Symbol,
    /// The file's old text.
    pub text: &'t str,
}

#[derive(Clone, Copy)]
pub(super) struct Thing<'t, 'a> {
    pub repository: RepositoryId,
    pub profile: &'static Profile,
    /// Without its text.
    pub definition: Definition<'t>,
    pub is_test: bool,
    pub is_vendored: bool,
    pub owner: Option<StoredSymbol<'a>>,
    pub source: Source<'t, 'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Source<'t, 'a> {
    Stored(StoredSymbol<'a>),
    Removed(Removed<'t>),
}

/// The fields that stored and parsed symbols share.
macro_rules! definition {
    ($symbol:expr, $path:expr, $owner:expr) => {
        Definition {
            path: $path,
            name: &$symbol.name[..],
            container: &$symbol.container[..],
            kind: $symbol.kind,
            visibility: $symbol.visibility,
            is_decorated: $symbol.is_decorated,
            has_owner: $owner.is_some(),
            head: "",
            lead: "",
            outer_head: "",
        }
    };
}

impl<'t, 'a: 't> Thing<'t, 'a> {
    pub fn stored(view: &'a View, symbol: StoredSymbol<'a>, owner: Option<StoredSymbol<'a>>) -> Result<Self> {
        let file = view.file(symbol.file)?;
        Ok(Self {
            repository: file.repository,
            profile: Profile::of(file.language),
            definition: definition!(symbol, file.path, owner),
            is_test: symbol.is_test,
            is_vendored: file.traits.is_vendored,
            owner,
            source: Source::Stored(symbol),
        })
    }

    pub fn removed(removed: Removed<'t>, owner: Option<StoredSymbol<'a>>) -> Self {
        let Removed { repository, path, symbol, text } = removed;
        let profile = snapdex_syntax::detect(path, text).map_or(Profile::of_path(path), |it| Profile::of(it.name));
        let definition = definition!(symbol, path, owner);
        let source = Source::Removed(removed);
        Self { repository, profile, definition, is_test: symbol.is_test, is_vendored: false, owner, source }
    }

    pub fn symbol(&self) -> Option<&StoredSymbol<'a>> {
        match &self.source {
            Source::Stored(symbol) => Some(symbol),
            Source::Removed(_) => None,
        }
    }

    pub fn is_member(&self) -> bool {
        matches!(self.definition.kind, SymbolKind::Method | SymbolKind::Field)
    }

    /// The name that its uses write. A constructor goes by its class's.
    pub fn name(&self) -> &'t str {
        let class = self.owner.filter(|_| self.definition.kind == SymbolKind::Constructor);
        class.map_or(self.definition.name, |class| class.name)
    }

    /// The words besides its name that may stand for it.
    pub fn other_spellings(&self) -> Vec<OtherSpelling> {
        let short_forms = self.profile.names.short_forms.iter().filter_map(|shorten| shorten(self.name()));
        let mut all = Vec::from_iter(short_forms.map(|word| OtherSpelling { word, is_in_code: true }));
        for spelling in (self.profile.usage.spellings)(&self.definition) {
            if all.iter().all(|known| known.word != spelling.word) {
                all.push(spelling);
            }
        }
        all.retain(|spelling| spelling.word.len() > 1 && spelling.word != self.name());
        all
    }

    /// What its language says uses it, going by how it is written.
    pub fn reach(&self, view: &View) -> Result<Option<Reach>> {
        let (span, name_offset) = self.extent();
        let head = self.text(view, Span { start: span.start, end: name_offset })?;
        let lead = self.text(view, Span { start: span.start.saturating_sub(LEAD_SIZE), end: span.start })?;
        let mut outer = self.symbol().copied().or(self.owner);
        while let Some(parent) = outer.and_then(|symbol| symbol.parent) {
            outer = Some(view.symbol(parent)?);
        }
        let outer_head = outer.map(|it| view.span_text(it.file, Span { start: it.span.start, end: it.name_offset }));
        let outer_head = &outer_head.transpose()?.unwrap_or_default();
        Ok((self.profile.usage.reach)(&Definition { head: &head, lead: &lead, outer_head, ..self.definition }))
    }

    /// Whether its body calls its base type's method of the same name, which shows that it overrides one.
    pub fn calls_its_base(&self, view: &View) -> Result<bool> {
        let body = self.text(view, self.extent().0)?;
        let calls = |base: &str, start: usize| {
            let (before, after) = line_around(&body, start, base.len());
            let named = after.trim_start_matches(['(', ')', '.', ':']).strip_prefix(self.definition.name);
            // Where it names no method, it stands for the one that it is in.
            let is_bare = self.profile.scoping.is_duck_typed
                && !after.starts_with(is_in_name)
                && !after.contains(").")
                && !after.starts_with('.');
            let is_call = is_bare || named.is_some_and(|rest| !rest.starts_with(is_in_name));
            is_call
                && !before.ends_with(is_in_name)
                && self.profile.lexis.regions(&body).part_at(start as u32) == Part::Code
        };
        let mut words = self.profile.scoping.base_object.iter();
        Ok(words.any(|base| body.match_indices(base).any(|(start, _)| calls(base, start))))
    }

    fn extent(&self) -> (Span, u32) {
        match self.source {
            Source::Stored(symbol) => (symbol.span, symbol.name_offset),
            Source::Removed(Removed { symbol, .. }) => (symbol.span, symbol.name_offset),
        }
    }

    fn text(&self, view: &View, Span { start, end }: Span) -> Result<String> {
        Ok(match self.source {
            Source::Stored(symbol) => view.span_text(symbol.file, Span { start, end })?,
            Source::Removed(Removed { text, .. }) => {
                text.get(text.ceil_char_boundary(start as usize)..end as usize).unwrap_or_default().to_owned()
            }
        })
    }
}

/// Whether a name has several parts, or is otherwise no word that a sentence would have.
pub(super) fn is_telling(name: &str) -> bool {
    !name.chars().all(char::is_alphabetic) || name.to_snake_case().contains('_')
}
