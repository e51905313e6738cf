//! Where a language lets names be seen, and when it takes two definitions for one.

/// The rules of scope that tools need, beyond the edges that the resolver gives them.
#[derive(Clone, Copy)]
pub struct Scoping {
    /// The files whose top-level names must differ.
    pub sharing: Sharing,
    /// What it means when one scope defines a name twice.
    pub namesakes: Namesakes,
    /// Where a function can be declared apart from its definition.
    pub declarations: Declarations,
    /// Where a method or a field can be named without a receiver.
    pub bare_members: BareMembers,
    /// Whether a field and a method of one type may share a name.
    pub fields_stand_apart: bool,
    /// Whether a value fits wherever its members have the right names.
    pub is_duck_typed: bool,
    /// Where a type's supertypes are written.
    pub inheritance: Inheritance,
    /// The words for the object whose method runs.
    pub own_object: &'static [&'static str],
    /// The words for that object as one of its base type.
    pub base_object: &'static [&'static str],
}

/// A set of files around one, the smallest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sharing {
    /// The file alone.
    File,
    /// The files of its folder.
    Folder,
    /// Every file.
    Repository,
}

/// What it means when one scope defines a name twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Namesakes {
    /// One import or attribute takes them all, whatever their kinds.
    Merged,
    /// They are functions that their parameters tell apart.
    Overloads,
    /// They are variants for different builds, in one file.
    Variants,
    /// The same, in any files of one folder.
    VariantsInFolder,
}

/// Where a function can be declared apart from its definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declarations {
    /// Nowhere.
    None,
    /// In the same file, as the signatures of overloads are.
    InFile,
    /// In any file, unless it is private.
    Linked,
}

/// Where a method or a field can be named without a receiver.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BareMembers {
    /// Nowhere: a bare name is a variable.
    Never,
    /// Only in places such as a class's body, a pattern or a macro's arguments.
    Seldom,
    /// In all the code of its type.
    Freely,
}

/// Where a type's supertypes are written.
#[derive(Clone, Copy)]
pub enum Inheritance {
    /// In its header.
    InHeader,
    /// Anywhere in its file.
    InFile,
    /// As fields, each of which has the name of its type.
    Embedded,
    /// In blocks that any file may have. The function says whether the text before a type's name, in the header of
    /// such a block, makes it the type that the block is for.
    InBlocks(fn(&str) -> bool),
}

impl Scoping {
    /// That of a language which has functions in modules, and no classes to speak of.
    pub(super) const FUNCTIONS: Self = Self {
        sharing: Sharing::File,
        namesakes: Namesakes::Variants,
        declarations: Declarations::None,
        bare_members: BareMembers::Seldom,
        fields_stand_apart: false,
        is_duck_typed: false,
        inheritance: Inheritance::InFile,
        own_object: &["self", "this"],
        base_object: &[],
    };

    /// That of a language with classes and overloads, whose packages are folders as a rule.
    pub(super) const fn of_classes(own: &'static [&'static str], base: &'static [&'static str]) -> Self {
        Self {
            sharing: Sharing::Folder,
            namesakes: Namesakes::Overloads,
            declarations: Declarations::None,
            bare_members: BareMembers::Freely,
            fields_stand_apart: false,
            is_duck_typed: false,
            inheritance: Inheritance::InFile,
            own_object: own,
            base_object: base,
        }
    }
}
