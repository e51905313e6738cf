//! Splits a doc comment into its tags.

use snapdex_model::Span;

use super::cursor::Cursor;

/// The longest comment that is read. A type with hundreds of properties fits.
const MAX_COMMENT: usize = 64_000;

/// `@kind {ty} name rest`, of which all but the kind may be empty.
#[derive(Clone, Copy)]
pub(super) struct Tag<'t> {
    pub kind: &'t str,
    pub ty: Cursor<'t>,
    /// With its dots, and without the brackets of an optional one.
    pub name: &'t str,
    /// All that follows the type.
    pub rest: Cursor<'t>,
}

impl Tag<'_> {
    pub fn is_parameter(&self) -> bool {
        matches!(self.kind, "param" | "arg" | "argument")
    }

    /// Whether the tags after it describe a type, and not the code below the comment.
    pub fn declares_type(&self) -> bool {
        matches!(self.kind, "typedef" | "callback")
    }
}

/// The tags of a comment, in order.
#[derive(Default)]
pub(in crate::languages::typescript) struct Doc<'t> {
    pub(super) tags: Vec<Tag<'t>>,
}

impl<'t> Doc<'t> {
    pub(super) fn read(source: &'t str, comment: Span) -> Self {
        let (mut rest, mut tags) = (Cursor::new(source, comment), Vec::new());
        while let Some(at) = rest.text.find('@').filter(|_| comment.range().len() <= MAX_COMMENT) {
            let starts_tag = rest.split(at + 1).text[..at].ends_with([' ', '\t', '\n', '*']);
            if starts_tag {
                tags.push(tag(&mut rest));
            }
        }
        Self { tags }
    }

    /// The type of the first tag of one of these kinds.
    pub(super) fn type_after(&self, kinds: &[&str]) -> Option<Cursor<'t>> {
        self.tags.iter().find(|tag| kinds.contains(&tag.kind)).map(|tag| tag.ty)
    }
}

fn tag<'t>(text: &mut Cursor<'t>) -> Tag<'t> {
    let kind = text.word();
    let braced = if kind == "import" { None } else { text.group('{') };
    let (rest, mut after) = (*text, *text);
    after.take("[");
    let name = after.take_while(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '.'));
    let ty = match (braced, kind) {
        (Some(ty), _) => ty,
        (None, "type" | "extends" | "augments" | "implements" | "this") => rest.line(),
        // The name may come first.
        (None, _) => after.line().group('{').unwrap_or_default(),
    };
    Tag { kind, ty, name, rest }
}
