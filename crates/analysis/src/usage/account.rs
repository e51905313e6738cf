//! The evidence about one thing.

use snapdex_snapshot::{StoredReference, StoredSymbol};
use snapdex_syntax::profile::Reach;

use crate::Spot;
use crate::walk::Link;

/// All that is known of what may use a symbol or a file.
#[derive(Debug, Default)]
pub struct Usage<'a> {
    /// The uses that were resolved.
    pub edges: Vec<Link<'a>>,
    /// The unresolved uses of its name in its own group of languages, the most plausible first.
    pub candidates: Vec<Link<'a>>,
    /// The other places where it is named, the weightiest first.
    pub mentions: Vec<Mention<'a>>,
    /// How it may be reached without being named.
    pub entries: Vec<Entry<'a>>,
    /// What could hide a use of it.
    pub blind_spots: Vec<BlindSpot<'a>>,
}

/// A place with no edge to a thing, where one of the spellings of its name or path stands.
#[derive(Debug, Clone, Copy)]
pub struct Mention<'a> {
    /// The place and the symbol around it, in the form of an unresolved use.
    pub site: StoredReference<'a>,
    /// What stands there.
    pub why: Why,
    /// How likely it is to be a use.
    pub weight: Weight,
}

/// How likely a mention is to be a use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It looks like one.
    Likely,
    /// It may be one, but is more often a variable or a key that has the same name.
    Faint,
    /// It is none.
    None,
}

/// What a mention is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// An import of the file's name that leads nowhere.
    Import,
    /// The file's path or module name.
    Path,
    /// Code that loads files of its folder by computed names.
    Folder,
    /// An unresolved use in another language.
    OtherLanguage,
    /// Another spelling of the name.
    Spelling,
    /// A use that was followed through it to something else, as to an inherited constructor.
    Through,
    /// In a template, a settings file or other text that has no edges.
    Text,
    /// In code that was not parsed or resolved whole.
    Unparsed,
    /// In a string, or as a symbol's literal.
    String,
    /// A key of a literal, or an argument's name.
    Key,
    /// A word of code that has no edge.
    SameName,
    /// A namesake that may be its variant for another build, or a use that leads to one.
    Variant,
    /// A use that leads to a namesake elsewhere, or outside the index.
    Namesake,
    /// A declaration of the name.
    Declaration,
    /// In a comment.
    Comment,
    /// A plain word of some sentence, in a string or a template.
    Sentence,
    /// In a document.
    Docs,
}

/// A way in which something may reach a symbol or a file without naming it.
#[derive(Debug, Clone)]
pub enum Entry<'a> {
    /// A test runner finds it.
    Test,
    /// Its language's conventions say so, from how it is written.
    Written(Reach),
    /// Its type has a decorator, through which a framework may use the type's members.
    DecoratedOwner,
    /// It overrides or implements this member; `None` for one outside the index.
    Overrides(Option<StoredSymbol<'a>>),
    /// Its type, or an heir of that, has a base outside the index, which is written so.
    OutsideBase(String),
    /// It is a type that can be found by its base, which is written so.
    Heir(String),
    /// Its class, or an object of that, is given at this place to code that may call its methods by name.
    HandedOver(Spot),
    /// A use of this name on another object may run it, as objects need only have the right members.
    StandsIn(Spot),
    /// Code at this place puts names together from this part of its name.
    Joined(String, Spot),
    /// It is loaded or looked for because of where it lies. This says what it is then.
    Place(&'static str),
    /// It is a value in a module that is loaded by the name at this place.
    InLoadedModule(Spot),
    /// It is a route or a remote call, which clients outside the index may request.
    Served,
    /// The file does something when it is run or loaded.
    Runs,
    /// The file is not a module of code, so anything may read or run it.
    NoModule,
}

/// Something that was not looked at, and could hold a use.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BlindSpot<'a> {
    /// A path that the index left out, and the reason.
    LeftOut(&'a str, &'a str),
    /// A package manifest that could not be read.
    Manifest(&'a str),
    /// A file whose masked text may be the name.
    Masked(&'a str),
    /// A template with a syntax error, which is the thing itself or has its name.
    BrokenTemplate(&'a str),
    /// A template through which the thing, itself a template, includes or extends itself.
    IncludeCycle(&'a str),
    /// A template that includes another by a computed name, and how many more do.
    ComputedTemplate(&'a str, usize),
    /// This word stands in more places than were looked at.
    TooCommon(String),
    /// There are more files or symbols than were looked at.
    TooMany,
}

impl<'a> Usage<'a> {
    /// The mentions that may be uses.
    pub fn doubts(&self) -> impl Iterator<Item = &Mention<'a>> {
        self.mentions.iter().filter(|mention| mention.weight < Weight::None)
    }

    /// Whether the evidence shows that nothing in the index uses it, and that nothing outside is known to.
    pub fn is_unused(&self) -> bool {
        self.edges.is_empty()
            && self.candidates.is_empty()
            && self.doubts().next().is_none()
            && self.entries.is_empty()
            && self.blind_spots.is_empty()
    }

    /// Keeps only the places that pass a test.
    pub fn retain(&mut self, keeps: impl Fn(&StoredReference) -> bool) {
        self.edges.retain(|link| keeps(&link.site));
        self.candidates.retain(|link| keeps(&link.site));
        self.mentions.retain(|mention| keeps(&mention.site));
    }

    pub(super) fn append(&mut self, other: Self) {
        self.edges.extend(other.edges);
        self.candidates.extend(other.candidates);
        self.mentions.extend(other.mentions);
        self.entries.extend(other.entries);
        for spot in other.blind_spots {
            if !self.blind_spots.contains(&spot) {
                self.blind_spots.push(spot);
            }
        }
    }
}

impl Why {
    /// The name that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Import => "unresolved import",
            Self::Path => "path",
            Self::Folder => "loads its folder",
            Self::OtherLanguage => "other language",
            Self::Spelling => "other spelling",
            Self::Through => "leads through it",
            Self::Text => "text",
            Self::Unparsed => "unparsed",
            Self::String => "string",
            Self::Key => "key",
            Self::SameName => "same name",
            Self::Variant => "variant",
            Self::Namesake => "namesake",
            Self::Declaration => "declaration",
            Self::Comment => "comment",
            Self::Sentence => "sentence",
            Self::Docs => "docs",
        }
    }
}

impl Entry<'_> {
    /// Whether what comes this way finds a symbol by its name, and so would miss it after a rename.
    pub fn needs_the_name(&self, symbol: &StoredSymbol) -> bool {
        match self {
            Self::Written(Reach::Decorator) => !symbol.kind.is_type(),
            Self::Written(Reach::Value) | Self::Overrides(_) | Self::Heir(_) => false,
            Self::Runs | Self::NoModule | Self::Served => false,
            Self::Written(
                Reach::Language
                | Reach::Override
                | Reach::Foreign
                | Reach::KnownInterface
                | Reach::AnyInterface
                | Reach::Data,
            ) => true,
            Self::Test | Self::DecoratedOwner | Self::OutsideBase(_) | Self::StandsIn(_) => true,
            Self::HandedOver(_) | Self::Joined(..) | Self::Place(_) | Self::InLoadedModule(_) => true,
        }
    }
}
