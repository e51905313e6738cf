//! Names a template by its place, and turns the names in its markup into keys.

use snapdex_model::facts::Family;
use snapdex_model::wiring::{
    Additions, Code, Implied, Keys, MarkupName, MarkupRole, Piece, Place, Text, Use, Wanted, page,
};
use snapdex_model::{Name, ReferenceKind, Wire};

use super::found::{Location, keys};
use crate::rules::FRAMEWORKS;
use crate::rules::implied::Templates;

/// A template in no known folder goes by the last parts of its path, up to so many.
const MAX_PARTS: usize = 3;

/// Adds what the markup of a file means.
pub(super) fn add_template(path: &str, code: &Code, additions: &mut Additions) {
    let mut all = FRAMEWORKS.iter().flat_map(|framework| &framework.templates);
    let Some(rules) = all.find(|rules| rules.dialect == code.markup.dialect) else { return };
    let location = Location::new(path, &rules.root);
    let is_template = !code.text.is_empty() && (location.below_root.is_some() || !rules.needs_root);
    if is_template {
        let name = location.below_root.or(path.rsplit('/').next()).unwrap_or(path);
        additions.implied.push(Implied::Template(name.into()));
        let ends = path.rmatch_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([path]).take(MAX_PARTS);
        for file in location.below_root.map_or_else(|| ends.collect(), |file| vec![file]) {
            let location = Location { path, below_root: Some(file) };
            let provided = keys(&rules.provides, &|name| location.variable(name).map(str::to_owned));
            additions.implied.extend(provided.into_iter().map(|key| Implied::Provides(Wire::Template, key, None)));
        }
    }
    let reader = Reader { rules, location };
    let parent = code.markup.names.iter().find(|name| name.role == MarkupRole::Parent);
    let parents = parent.map(|parent| reader.keys(&rules.includes, &parent.text, ("", ""))).unwrap_or_default();
    additions.implied.extend(parents.iter().map(|key| Implied::Setting(page::PARENT, key.clone())));
    for name in code.markup.names.iter().filter(|name| is_template || matches!(name.role, MarkupRole::Link(_))) {
        if let Some((kind, wanted)) = reader.wanted(name, &parents) {
            let place = Place::at(name.span.start);
            additions.wiring.uses.push(Use { place, framework: Name::default(), kind, wanted });
        }
    }
}

struct Reader<'p> {
    rules: &'static Templates,
    location: Location<'p>,
}

impl Reader<'_> {
    /// `other` is one more variable, with its value. One that is empty has none.
    fn keys(&self, patterns: &[String], name: &str, other: (&str, &str)) -> Vec<Name> {
        let variable = |wanted: &str| {
            let given = [("name", name), other].into_iter().find(|(it, value)| *it == wanted && !value.is_empty());
            given.map(|(_, value)| value).or(self.location.variable(wanted)).map(str::to_owned)
        };
        keys(patterns, &variable)
    }

    fn wanted(&self, MarkupName { role, text, .. }: &MarkupName, parents: &[Name]) -> Option<(ReferenceKind, Wanted)> {
        let (rules, none) = (self.rules, ("", ""));
        let by = |wire, keys| Wanted::Keys(Keys { wire, keys, reaches_all: false });
        let template = |name: &str| self.keys(&rules.includes, name, none);
        let wanted = match role {
            MarkupRole::Include | MarkupRole::Parent if text.is_empty() => Wanted::ComputedTemplate,
            MarkupRole::Include | MarkupRole::Parent => by(Wire::Template, template(text)),
            MarkupRole::PartOf(other) => Wanted::Part(template(other), text.into()),
            MarkupRole::Block if parents.is_empty() => return None,
            MarkupRole::Block => return Some((ReferenceKind::Overrides, Wanted::Part(parents.to_vec(), text.into()))),
            MarkupRole::Component => by(Wire::Template, self.keys(&rules.components, text, none)),
            MarkupRole::Route if text.is_empty() => return None,
            MarkupRole::Route => Wanted::RouteName(text.into()),
            MarkupRole::Link(method) => Wanted::Url((*method).into(), url(text)),
            MarkupRole::Tag => by(Wire::Template, vec![format!("tag {text}").into()]),
            MarkupRole::Library => {
                return Some((ReferenceKind::Value, by(Wire::Template, vec![format!("library {text}").into()])));
            }
            MarkupRole::Member if rules.members == Family::None => return None,
            MarkupRole::Member => Wanted::Member(rules.members, text.into()),
            MarkupRole::Action(controller) => {
                by(Wire::Request, self.first(&rules.actions, text, ("class", controller)))
            }
            MarkupRole::Page(handler) => by(Wire::Request, self.first(&rules.pages, text, ("method", handler))),
        };
        Some((ReferenceKind::Call, wanted))
    }

    /// Where a link leads is never a matter of what exists, so only one key counts.
    fn first(&self, patterns: &[String], name: &str, other: (&str, &str)) -> Vec<Name> {
        self.keys(patterns, name, other).into_iter().take(1).collect()
    }
}

fn url(written: &str) -> Text {
    let pieces = written.split("{}").flat_map(|part| [Piece::Unknown, Piece::Literal(part.into())]);
    pieces.skip(1).filter(|piece| *piece != Piece::Literal(Name::default())).collect()
}
