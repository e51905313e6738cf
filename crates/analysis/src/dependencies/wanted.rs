//! How the name that a request writes stands to a name that the code uses.

use snapdex_snapshot::OutsideName;

/// The closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kinship {
    /// It is the name, or lies in it.
    Same,
    /// So it is, if the request left out the start of the path, as in `gin.Default`.
    Inner,
    /// The code leaves out this many first names, which an import of a whole module may supply.
    Unqualified(usize),
    /// It ends alike, in the same package. A package may offer one thing under several paths.
    Namesake,
    /// It is a module or class that holds the name.
    Holder,
    /// It is something else in the same package.
    Neighbour,
}

/// The names of a path, without what only some write: a scheme, a major version, the parentheses of a call.
pub(super) fn parts(path: &str) -> Vec<&str> {
    let path = ["node:", "package:"].iter().find_map(|scheme| path.strip_prefix(scheme)).unwrap_or(path);
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    let (all, is_hosted) =
        (path.split(['.', '/', '\\', ':', '#']), path.split('/').next().is_some_and(|host| host.contains('.')));
    let all = all.map(|part| part.trim_end_matches(['(', ')', '!']));
    all.filter(|part| !(part.is_empty() || is_hosted && path.contains('/') && is_version(part))).collect()
}

/// A name as a request writes it.
pub(super) struct Wanted<'w>(pub Vec<&'w str>);

impl Wanted<'_> {
    pub fn last(&self) -> &str {
        self.0.last().copied().unwrap_or_default()
    }

    pub fn kinship(&self, name: &OutsideName) -> Option<Kinship> {
        let (wanted, mut path) = (self.0.as_slice(), parts(name.module));
        let length = path.len();
        path.extend(parts(name.member));
        let (module, (last, qualifiers)) = (&path[..length], wanted.split_last()?);
        let starts_at = |start: usize| path.get(start..).is_some_and(|rest| rest.starts_with(wanted));
        let is_in_package = !module.is_empty()
            && (wanted.starts_with(module)
                || (!qualifiers.is_empty() && (module.starts_with(qualifiers) || module.last() == wanted.first())));
        let skipped = (1..wanted.len()).find(|&skipped| module.is_empty() && path.starts_with(&wanted[skipped..]));
        Some(match skipped {
            _ if starts_at(0) => Kinship::Same,
            _ if path.ends_with(wanted) || starts_at(length) || starts_at(length.saturating_sub(1)) => Kinship::Inner,
            Some(skipped) => Kinship::Unqualified(skipped),
            None if (is_in_package || path.first() == wanted.first()) && path.last() == Some(last) => Kinship::Namesake,
            None if wanted.starts_with(&path) && !module.is_empty() => Kinship::Holder,
            None if is_in_package => Kinship::Neighbour,
            None => return None,
        })
    }

    /// The same for a name in the package that the request names before these parts.
    pub fn kinship_in_package(&self, name: &OutsideName) -> Kinship {
        let path = [parts(name.module), parts(name.member)].concat();
        match self.0.len() {
            0 => Kinship::Same,
            length if path.windows(length).any(|run| run == self.0) => Kinship::Same,
            _ if path.last() == self.0.last() => Kinship::Namesake,
            _ => Kinship::Neighbour,
        }
    }
}
