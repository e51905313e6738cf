//! Completes a manifest from those around it, and chooses among the versions that a lock file has of a package.

use super::manifest::{Locked, Manifest, Need, Requirement};
use super::naming::squashed;

/// Properties may refer to one another in a circle.
const MOST_SUBSTITUTIONS: usize = 64;

impl Manifest {
    /// Its requirements, with properties filled in, and with what it leaves to the manifests `around` it. Those come
    /// nearest first. A version that stays unknown is empty.
    pub fn requirements(&self, around: &[&Self]) -> Vec<Requirement> {
        let chain = Vec::from_iter([self].into_iter().chain(around.iter().copied()));
        let shared = chain.iter().flat_map(|manifest| &manifest.requires).filter(|it| it.need == Need::Version);
        let shared = Vec::from_iter(shared.flat_map(|it| filled(it, &chain)));
        let mut all = Vec::from_iter(
            self.requires.iter().filter(|it| it.need != Need::Version).flat_map(|it| filled(it, &chain)),
        );
        for own in all.iter_mut().filter(|it| it.version.is_empty() && it.folder.is_none()) {
            let named = shared.iter().find(|it| it.name_in_code().eq_ignore_ascii_case(&own.package));
            let covers =
                |it: &&Requirement| it.package.strip_suffix('*').is_some_and(|start| own.package.starts_with(start));
            if let Some(named) = named {
                let folder = named.folder.as_ref().map(|_| String::new());
                *own = Requirement { need: own.need, line: own.line, folder, ..named.clone() };
            } else if let Some(group) = shared.iter().find(covers) {
                own.version.clone_from(&group.version);
            }
        }
        all
    }

    /// The copies of a package that a lock file lists.
    pub fn copies(&self, package: &str) -> Vec<&Locked> {
        let exact = Vec::from_iter(self.locked.iter().filter(|it| it.package == package));
        let alike = |wanted: String| self.locked.iter().filter(|it| squashed(&it.package) == wanted).collect();
        if exact.is_empty() { alike(squashed(package)) } else { exact }
    }
}

impl Locked {
    /// Of the copies of a package, the one that the project in `folder` gets for this range, if that can be told.
    pub fn chosen<'l>(copies: &[&'l Self], folder: &str, range: &str) -> Option<&'l Self> {
        let only = |fits: &dyn Fn(&Self) -> bool| {
            let mut fitting = copies.iter().copied().filter(|it| fits(it));
            fitting.next().filter(|first| fitting.all(|other| other.version == first.version))
        };
        only(&|it| it.folder.as_deref() == Some(folder))
            .or_else(|| only(&|it| it.ranges.iter().any(|known| known == range)))
            .or_else(|| only(&|it| it.folder.as_deref() == Some("")))
            .or_else(|| only(&|_| true))
            .or_else(|| only(&|it| !range.starts_with(['>', '<']) && series(&it.version) == series(range)))
    }
}

/// The numbers of a version up to the first that is not zero, which compatible versions share.
fn series(version: &str) -> Vec<&str> {
    let numbers = Vec::from_iter(version.trim_start_matches(|letter: char| !letter.is_ascii_digit()).split('.'));
    numbers[..numbers.iter().position(|&number| number != "0").map_or(0, |position| position + 1)].to_vec()
}

/// A property may stand for several packages, with spaces between them, each with its version after a second colon.
fn filled(written: &Requirement, chain: &[&Manifest]) -> Vec<Requirement> {
    let (packages, version) = (substituted(&written.package, chain), substituted(&written.version, chain));
    let one = |coordinates: &str| {
        let (package, version) = match coordinates.match_indices(':').nth(1) {
            Some((colon, _)) => (&coordinates[..colon], coordinates[colon + 1..].split([':', '@']).next()?),
            None => (coordinates, version.as_str()),
        };
        let version = if version.contains('$') { String::new() } else { version.to_owned() };
        (!package.contains('$')).then(|| Requirement { package: package.to_owned(), version, ..written.clone() })
    };
    packages.split_whitespace().filter_map(one).collect()
}

fn substituted(written: &str, chain: &[&Manifest]) -> String {
    let (mut text, mut done) = (written.to_owned(), 0);
    for _ in 0..MOST_SUBSTITUTIONS {
        let Some(start) = text[done..].find("${").map(|start| done + start) else { break };
        let Some(end) = text[start..].find('}').map(|end| start + end) else { break };
        let mut properties = chain.iter().flat_map(|manifest| &manifest.properties);
        match properties.find(|(name, _)| *name == text[start + 2..end]) {
            Some((_, value)) => text.replace_range(start..=end, value),
            None => done = end,
        }
    }
    text
}
