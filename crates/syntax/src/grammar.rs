//! Maps a grammar's numbering of nodes and fields to constants that a walker can match on.

use crate::terms::Shape;

/// A kind of node or token that a [`Vocabulary`] lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind(pub u8);

impl Kind {
    /// The first of the kinds that are not listed and have a [`Shape`]. Each shape has one.
    const FIRST_SHAPED: u8 = 220;
    /// Any other kind that is not listed.
    pub const OTHER: Self = Self(u8::MAX);
}

/// A field that a [`Vocabulary`] lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Field(pub u8);

impl Field {
    /// No field, or one that is not listed.
    pub const NONE: Self = Self(u8::MAX);
}

/// The parts of a grammar that a walker cares about, by the grammar's names for them.
pub(crate) struct Vocabulary {
    pub nodes: &'static [&'static str],
    pub tokens: &'static [&'static str],
    pub fields: &'static [&'static str],
    pub comments: &'static [&'static str],
    pub strings: &'static [&'static str],
    /// The nodes and tokens that add one to cyclomatic complexity.
    pub branches: &'static [&'static str],
    /// The nodes whose children need not be read, which saves time where they are common.
    pub leaves: &'static [&'static str],
    /// The nodes that mean something else as terms than their namesakes in other grammars.
    pub shapes: &'static [(&'static str, Shape)],
}

/// Declares `VOCABULARY`, a [`Kind`] for each node and token, and a [`Field`] in `field` for each field.
macro_rules! vocabulary {
    (
        nodes { $($node:ident = $node_name:literal,)* }
        tokens { $($token:ident = $token_name:literal,)* }
        fields { $($field:ident = $field_name:literal,)* }
        comments $comments:tt strings $strings:tt branches $branches:tt
        $(leaves [$($leaf:literal),*])?
        $(shapes [$($shaped:literal = $shape:ident),*])?
    ) => {
        pub(crate) static VOCABULARY: $crate::grammar::Vocabulary = $crate::grammar::Vocabulary {
            nodes: &[$($node_name),*],
            tokens: &[$($token_name),*],
            fields: &[$($field_name),*],
            comments: &$comments,
            strings: &$strings,
            branches: &$branches,
            leaves: &[$($($leaf),*)?],
            shapes: &[$($(($shaped, $crate::terms::Shape::$shape)),*)?],
        };
        $crate::grammar::vocabulary!(@number $crate::grammar::Kind, $($node)* $($token)*);

        pub(crate) mod field {
            $crate::grammar::vocabulary!(@number $crate::grammar::Field, $($field)*);
        }
    };
    (@number $type:path, $($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(pub(crate) const $name: $type = $type($crate::grammar::position(NAMES, stringify!($name)));)*
    };
}

pub(crate) use vocabulary;

/// The position of a constant's name in the list of them, at compile time.
pub(crate) const fn position(names: &[&str], name: &str) -> u8 {
    let mut index = 0;
    while !names[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    assert!(index < Kind::FIRST_SHAPED as usize, "a vocabulary holds too many kinds");
    index as u8
}

/// What a node means in any language.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Plain,
    Comment,
    String,
    Branch,
}

#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub kind: Kind,
    pub role: Role,
    pub is_token: bool,
    pub is_leaf: bool,
}

/// A parser's tables, and their translation to a vocabulary.
pub(crate) struct Grammar {
    pub language: tree_sitter::Language,
    classes: Vec<Class>,
    fields: Vec<Field>,
    field_names: &'static [&'static str],
    /// By kind.
    shapes: Box<[Shape; 256]>,
}

impl Grammar {
    pub fn new(language: tree_sitter::Language, vocabulary: &Vocabulary) -> Self {
        let mut shapes = Box::new([Shape::Plain; 256]);
        let class = |id| {
            let (name, is_named) = (language.node_kind_for_id(id).unwrap_or(""), language.node_kind_is_named(id));
            let (mut class, shape) = (vocabulary.class(name, is_named), vocabulary.shape(name));
            if is_named && shape != Shape::Plain {
                if class.kind == Kind::OTHER {
                    class.kind = Kind(Kind::FIRST_SHAPED + shape as u8);
                }
                shapes[usize::from(class.kind.0)] = shape;
            }
            class
        };
        let classes = (0..language.node_kind_count() as u16).map(class).collect();
        let field = |id| index_of(vocabulary.fields, language.field_name_for_id(id)?).map(Field);
        let fields = (0..=language.field_count() as u16).map(|id| field(id).unwrap_or(Field::NONE)).collect();
        Self { language, classes, fields, field_names: vocabulary.fields, shapes }
    }

    pub fn shape(&self, kind: Kind) -> Shape {
        self.shapes[usize::from(kind.0)]
    }

    /// The field with this name, if the vocabulary lists it.
    pub fn field_named(&self, name: &str) -> Option<Field> {
        index_of(self.field_names, name).map(Field)
    }

    pub fn class(&self, id: u16) -> Class {
        const ERROR: Class = Class { kind: Kind::OTHER, role: Role::Plain, is_token: false, is_leaf: false };
        self.classes.get(usize::from(id)).copied().unwrap_or(ERROR)
    }

    pub fn field(&self, id: u16) -> Field {
        self.fields.get(usize::from(id)).copied().unwrap_or(Field::NONE)
    }
}

impl Vocabulary {
    fn shape(&self, name: &str) -> Shape {
        self.shapes.iter().find(|(node, _)| *node == name).map_or_else(|| Shape::of(name), |&(_, shape)| shape)
    }

    fn class(&self, name: &str, is_named: bool) -> Class {
        let index = match is_named {
            true => index_of(self.nodes, name),
            false => index_of(self.tokens, name).map(|index| index + self.nodes.len() as u8),
        };
        let role = match name {
            _ if self.branches.contains(&name) => Role::Branch,
            _ if is_named && self.comments.contains(&name) => Role::Comment,
            _ if is_named && self.strings.contains(&name) => Role::String,
            _ => Role::Plain,
        };
        Class {
            kind: index.map_or(Kind::OTHER, Kind),
            role,
            is_token: !is_named,
            is_leaf: !is_named || self.leaves.contains(&name),
        }
    }
}

fn index_of(names: &[&str], name: &str) -> Option<u8> {
    names.iter().position(|listed| *listed == name).map(|index| index as u8)
}
