//! Which package a module comes from. Only npm, Cargo, Go and pub spell the two alike. Elsewhere it is a matter of
//! convention, and `modules.txt` lists the well-known packages that follow none.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Ecosystem;

/// The words of a package's name that say nothing of the modules in it.
const FILLERS: &[(Ecosystem, &str)] = &[
    (Ecosystem::PyPi, "python python3 py binary headless cpu gpu sdk"),
    (Ecosystem::Gems, "ruby rb rails sdk"),
    (Ecosystem::Swift, "swift ios sdk"),
    (Ecosystem::Hex, "ex elixir"),
    (Ecosystem::Cargo, "rs rust"),
    (Ecosystem::Composer, "php sdk core framework"),
    (
        Ecosystem::Maven,
        "all api android classic core java javalite jdk jdk8 jdk18on jvm ktx lib library runtime sdk starter",
    ),
];

/// How well a package's name accounts for a module. The greater fits better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// How many of the first names of the path it accounts for.
    depth: usize,
    /// Whether it does so letter for letter.
    is_exact: bool,
}

impl Fit {
    /// That of a package which is known to hold a namespace, if the path is in it.
    pub fn of_namespace(namespace: &str, module: &str, member: &str) -> Option<Self> {
        let (namespace, path) = (names(namespace, ""), names(module, member));
        (!namespace.is_empty() && path.starts_with(&namespace))
            .then_some(Self { depth: namespace.len(), is_exact: true })
    }
}

/// A name without letter case and punctuation, in which code and registries differ.
pub fn squashed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn names(module: &str, member: &str) -> Vec<String> {
    let parts = module.split(['.', '/', '\\', ':']).chain(member.split('.'));
    parts.map(squashed).filter(|name| !name.is_empty()).collect()
}

fn words(name: &str) -> Vec<String> {
    name.split(['-', '_', '.']).map(squashed).filter(|word| !word.is_empty()).collect()
}

/// How many of the first names of a path, written together, make `wanted`.
fn spelled_by(path: &[String], wanted: &str) -> Option<usize> {
    let mut rest = wanted;
    let is_last = |name: &String| {
        rest = rest.strip_prefix(name.as_str()).unwrap_or("\0");
        rest.is_empty()
    };
    path.iter().position(is_last).map(|last| last + 1)
}

impl Ecosystem {
    /// Whether the package of this name would hold `member` of `module`, and how well its name says so.
    pub fn fit(self, package: &str, module: &str, member: &str) -> Option<Fit> {
        let exact = |depth| Fit { depth, is_exact: true };
        match self {
            Self::Npm | Self::Pub => return (self.root(module) == package).then(|| exact(1)),
            Self::Go => {
                let rest = module.strip_prefix(package).filter(|rest| rest.is_empty() || rest.starts_with('/'));
                return rest.map(|_| exact(package.len()));
            }
            // These name each file's imports, so a name that no import brings is no package's.
            Self::PyPi | Self::Maven | Self::NuGet | Self::Composer | Self::Swift if module.is_empty() => return None,
            _ => {}
        }
        let path =
            names(module, if matches!(self, Self::Cargo | Self::Swift) && !module.is_empty() { "" } else { member });
        let listed = self.known_modules(package).filter_map(|known| Fit::of_namespace(known, module, member)).max();
        let by_convention = match self {
            Self::Maven => self.by_artifact(package, &path),
            Self::Composer => self.by_vendor(package, &path),
            _ => spelled_by(&path, &squashed(package)).map(exact).or_else(|| self.by_looser_name(package, &path)),
        };
        listed.max(by_convention)
    }

    /// The start of `member` that can bear on which package holds it.
    pub fn telling_part<'m>(self, module: &str, member: &'m str) -> &'m str {
        match module.is_empty() || self == Self::PyPi {
            true => member.match_indices('.').nth(1).map_or(member, |(end, _)| &member[..end]),
            false => "",
        }
    }

    /// Whether a package that fits so is meant, where the module was taken for a standard one. Ruby's `require` does not
    /// tell the two apart, and much under `javax` comes in packages.
    pub fn outranks_standard(self, fit: Fit) -> bool {
        fit.is_exact || matches!(self, Self::Gems | Self::Maven)
    }

    /// What the modules of a package are likely to be called, for finding them in text.
    pub fn likely_modules(self, package: &str) -> Vec<String> {
        let plain = package.replace('-', "_");
        let short = plain.strip_prefix("django_").filter(|_| self == Self::PyPi);
        self.known_modules(package).map(str::to_owned).chain(short.map(str::to_owned)).chain([plain.clone()]).collect()
    }

    fn known_modules(self, package: &str) -> impl Iterator<Item = &'static str> {
        static KNOWN: LazyLock<FxHashMap<(&str, String), &str>> = LazyLock::new(|| {
            let rows = include_str!("modules.txt").lines().filter(|line| !line.starts_with('#'));
            let row = |line: &'static str| {
                let mut fields = line.splitn(3, ' ');
                Some(((fields.next()?, squashed(fields.next()?)), fields.next()?))
            };
            rows.filter_map(row).collect()
        });
        let registry = match self {
            Self::PyPi => "pypi",
            Self::Maven => "maven",
            Self::NuGet => "nuget",
            Self::Gems => "gem",
            Self::Composer => "composer",
            _ => "",
        };
        KNOWN.get(&(registry, squashed(package))).copied().unwrap_or_default().split_whitespace()
    }

    fn telling_words(self, name: &str) -> Vec<String> {
        let fillers = FILLERS.iter().find(|(ecosystem, _)| *ecosystem == self).map_or("", |(_, fillers)| fillers);
        words(name).into_iter().filter(|word| !fillers.split(' ').any(|filler| filler == word)).collect()
    }

    /// `python-dateutil`, `PyYAML`, `django-storages`, `aws-sdk-s3`, or `Npgsql.EntityFrameworkCore` for `Npgsql`.
    fn by_looser_name(self, package: &str, path: &[String]) -> Option<Fit> {
        let (words, loose) = (self.telling_words(package), |depth| Fit { depth, is_exact: false });
        let joined = words.concat();
        let depth = match self {
            Self::PyPi => {
                let shorter = [joined.strip_prefix("py"), joined.strip_suffix("py"), joined.strip_prefix("django")];
                [Some(joined.as_str())].into_iter().chain(shorter).flatten().find_map(|name| spelled_by(path, name))
            }
            Self::NuGet if !matches!(path.first()?.as_str(), "microsoft" | "system") => (1..=path.len())
                .rev()
                .find(|&depth| words.starts_with(&path[..depth]) && (depth > 1 || path.len() == 1)),
            Self::NuGet => None,
            _ => spelled_by(path, &joined),
        };
        depth.map(loose)
    }

    /// The group must be the same owner's, and the words that the artifact adds to it must stand in the path.
    fn by_artifact(self, package: &str, path: &[String]) -> Option<Fit> {
        let (group, artifact) = package.split_once(':')?;
        let (group, mut words) = (names(group, ""), self.telling_words(artifact));
        let shared = std::iter::zip(&group, path).take_while(|(left, right)| left == right).count();
        words.retain(|word| !group.iter().any(|name| name.starts_with(word.as_str())) && word.parse::<u32>().is_err());
        let (rest, is_in_group) = (path[shared..].concat(), shared == group.len());
        let has_words = words.iter().all(|word| path[shared..].contains(word)) || rest.starts_with(&words.concat());
        let fits = has_words && (is_in_group || (shared >= 2 && !words.is_empty()));
        fits.then_some(Fit { depth: shared + words.len(), is_exact: false })
    }

    /// `guzzlehttp/guzzle` for `GuzzleHttp`, and `symfony/http-kernel` for `Symfony\Component\HttpKernel`.
    fn by_vendor(self, package: &str, path: &[String]) -> Option<Fit> {
        let (vendor, name) = package.split_once('/')?;
        let (vendor, name, first) = (squashed(vendor), self.telling_words(name).concat(), path.first()?);
        let depth = match path.iter().take(3).position(|part| *part == name) {
            Some(position) if position == 0 || *first == vendor => position + 1,
            _ if *first == vendor && vendor.starts_with(&name) => 1,
            _ => return None,
        };
        Some(Fit { depth, is_exact: false })
    }
}
