//! The places where a file's path or module name stands.

use heck::{ToKebabCase, ToUpperCamelCase};
use snapdex_model::{Confidence, ReferenceKind, is_within};
use snapdex_snapshot::{RepositoryId, StoredFile};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::{Declarations, FileUse, Part};

use super::account::{BlindSpot, Mention, Usage, Weight, Why};
use super::finder::{Effort, Usages};
use super::mentions::{is_for_readers, text_up_to};
use super::surroundings::{QUOTES, Surroundings};
use super::thing::is_telling;
use crate::code::{is_product, split_path, stem};
use crate::scan::{find_word, line_around};
use crate::text::is_in_name;
use crate::{Result, Spot};

/// What follows a folder's name and a separator, where the rest is computed.
const HOLES: [&str; 6] = ["*", "{", "${", "#{", "%s", "$"];

/// A file as others name it.
struct Target<'p> {
    repository: RepositoryId,
    path: &'p str,
    /// Its stem, or the name of the folder that it stands for.
    word: &'p str,
    /// The folder in which that word lies.
    folder: &'p str,
    /// The folders of the other files that go by that word and have its extension.
    rivals: Vec<&'p str>,
}

/// The word that names a file, and the folder in which it does so.
fn naming(path: &str) -> (&str, &str) {
    let (folder, name) = split_path(path);
    if Profile::stands_for_folder(path) && !folder.is_empty() {
        return split_path(folder);
    }
    (folder, if stem(path).is_empty() { name } else { stem(path) })
}

impl<'a> Usages<'a> {
    /// The mentions of a path, which the view need not have, and the blind spots of that search.
    pub(super) fn path_mentions(&self, repository: RepositoryId, path: &str) -> Result<Usage<'a>> {
        let ((folder, word), extension) = (naming(path), path.rsplit('.').next().unwrap_or_default());
        let others = self.files()?.iter().filter(|file| file.path != path && file.path.ends_with(extension));
        let rivals = others.map(|file| naming(file.path)).filter(|&(_, other)| other == word).map(|(folder, _)| folder);
        let target = Target { repository, path, word, folder, rivals: rivals.collect() };
        let mut usage = Usage::default();
        let mut words = vec![word.to_owned()];
        if Profile::of_path(path).usage.files == FileUse::Component {
            words.extend([word.to_kebab_case(), word.to_upper_camel_case(), format!("Lazy{word}")]);
        }
        // A partial template is rendered without its underscore, and a style sheet imported so.
        words.extend(
            word.strip_prefix('_').filter(|_| Profile::of_path(path).usage.files != FileUse::Module).map(Into::into),
        );
        words.retain(|word| !word.is_empty());
        words.sort();
        words.dedup();
        for word in &words {
            self.add_places(&target, word, &mut usage, |file, spot, part, around| {
                self.judge_name(&target, file, spot, part, around)
            })?;
        }
        let loaders = Profile::of_path(path).usage.loaders;
        if let Some(word) = Some(split_path(folder).1).filter(|word| !word.is_empty() && !loaders.is_empty()) {
            self.add_places(&target, word, &mut usage, |file, _, part, around| {
                let is_loader =
                    is_product(file.traits) && Profile::of(file.language).group == Profile::of_path(path).group;
                let loads = is_loader && part == Part::String && loads_folder(around, loaders);
                Ok(loads.then_some((Why::Folder, Weight::Likely)))
            })?;
        }
        usage.mentions.sort_by_key(|it| (it.weight, !self.view.traits(it.site.file).is_ok_and(is_product)));
        Ok(usage)
    }

    fn add_places(
        &self,
        target: &Target,
        word: &str,
        usage: &mut Usage<'a>,
        judge: impl Fn(&StoredFile, Spot, Part, Surroundings) -> Result<Option<(Why, Weight)>>,
    ) -> Result<()> {
        let is_wanted = |file: &StoredFile| {
            (file.repository, file.path) != (target.repository, target.path) && !file.traits.is_vendored
        };
        let keeps = |before: &str, after: &str| !Surroundings { before, after }.is_hyphenated();
        let found = find_word(self.codebase, word, Effort::Thorough.bounds(), is_wanted, keeps)?;
        usage.blind_spots.extend(found.is_cut.then(|| BlindSpot::TooCommon(word.to_owned())));
        for in_file in found.items.chunk_by(|left, right| left.file == right.file) {
            self.codebase.stop.check()?;
            let file = self.view.file(in_file[0].file)?;
            let Some(text) = text_up_to(self.view, &file, in_file[in_file.len() - 1])? else { continue };
            let mut regions = Profile::of(file.language).lexis.regions(&text);
            for &spot in in_file {
                let (before, after) = line_around(&text, spot.offset as usize, word.len());
                if let Some((why, weight)) =
                    judge(&file, spot, regions.part_at(spot.offset), Surroundings { before, after })?
                {
                    let kind = if why == Why::Import { ReferenceKind::Import } else { ReferenceKind::Value };
                    usage.mentions.push(Mention { site: self.walker.site_at(spot, kind)?, why, weight });
                }
            }
        }
        Ok(())
    }

    fn judge_name(
        &self,
        target: &Target,
        file: &StoredFile,
        spot: Spot,
        part: Part,
        around: Surroundings,
    ) -> Result<Option<(Why, Weight)>> {
        let (profile, own) = (Profile::of(file.language), Profile::of_path(target.path));
        let is_text = part != Part::Code || profile.usage.files != FileUse::Module || file.status.is_incomplete();
        let written = Written::read(target, around);
        let (folders, is_relative) = written.folders(file.path);
        let shared = |folder: &str| folder.rsplit('/').zip(folders.iter().rev()).take_while(|(a, b)| a == *b).count();
        let is_best = target.rivals.iter().all(|rival| shared(rival) <= shared(target.folder));
        let is_exact = is_relative && folders.join("/") == target.folder;
        let fits = is_exact || (is_best && !is_relative && shared(target.folder) > 0);
        // A folder that is not the file's may be an alias, or the name of a package or of a build's output.
        let may_fit = fits || (is_best && !is_relative && (folders.is_empty() || target.rivals.is_empty()));

        if profile.group == own.group && part != Part::Comment {
            let imports = self.view.imports_in(file.id)?;
            let mut on_line = imports.iter().filter(|import| import.line == spot.line).peekable();
            let site = self.view.references_between(file.id, spot.offset..spot.offset + 1)?.pop();
            // As in `from shop import cart`, where the package is found and the module is not.
            let is_lost_name =
                site.is_some_and(|it| it.kind == ReferenceKind::Import && it.confidence == Confidence::Candidate);
            if is_lost_name && !written.is_qualified() {
                let mut packages = imports.iter().filter(|import| import.line <= spot.line).filter_map(|it| it.target);
                if packages.any(|(_, path)| path == target.folder || naming(path) == split_path(target.folder)) {
                    return Ok(Some((Why::Import, Weight::Likely)));
                }
            }
            if on_line.peek().is_some() {
                let is_lost = on_line.any(|import| import.target.is_none() && import.module.contains(target.word));
                let is_beside = folders.is_empty() && is_within(target.folder, split_path(file.path).0);
                let is_meant = is_lost && written.ending != Ending::Other;
                return Ok(match (is_meant && (fits || is_beside), is_meant && may_fit) {
                    (true, _) => Some((Why::Import, Weight::Likely)),
                    (false, true) => Some((Why::Path, Weight::Faint)),
                    (false, false) => None,
                });
            }
        }
        let is_tag = own.usage.files == FileUse::Component && around.before.ends_with('<');
        let is_whole = (around.before.ends_with(QUOTES) && around.after.starts_with(QUOTES)) || around.is_literal();
        let is_near = target.rivals.is_empty() && is_telling(target.word);
        let weight = match written.ending {
            _ if is_tag && is_best => Weight::Likely,
            _ if !is_text && !around.is_literal() => return Ok(None),
            Ending::Extension if fits || may_fit && target.rivals.is_empty() => Weight::Likely,
            Ending::Extension if may_fit || target.rivals.is_empty() => Weight::Faint,
            Ending::None | Ending::Member if fits => Weight::Likely,
            Ending::None | Ending::Member if may_fit && is_near => Weight::Faint,
            Ending::None if is_whole && is_best && is_within(target.folder, split_path(file.path).0) => Weight::Faint,
            Ending::Member if folders.is_empty() && target.folder.is_empty() => Weight::Faint,
            _ => return Ok(None),
        };
        Ok(match part {
            _ if is_for_readers(file.path) => (weight == Weight::Likely).then_some((Why::Docs, Weight::None)),
            Part::Comment if !profile.directives.iter().any(|start| around.before.trim_start().starts_with(start)) => {
                (weight == Weight::Likely).then_some((Why::Comment, Weight::None))
            }
            _ => Some((Why::Path, weight)),
        })
    }
}

/// A path or a module's name in some text, around the word that it shares with the target.
struct Written<'t> {
    /// The part before that word.
    start: &'t str,
    ending: Ending,
}

/// What follows the word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    None,
    /// The target's extension, or that of what is built from it.
    Extension,
    /// A name within the module, as in `shop.cli:main`.
    Member,
    /// What makes it another file, or a folder.
    Other,
}

impl<'t> Written<'t> {
    fn read(target: &Target, around: Surroundings<'t>) -> Self {
        let is_in_path = |letter: char| is_in_name(letter) || "./\\:@~$-".contains(letter);
        let start = &around.before[around.before.trim_end_matches(is_in_path).len()..];
        let rest = &around.after[..around.after.len() - around.after.trim_start_matches(is_in_path).len()];
        let (rest, name) = (rest.trim_end_matches(['.', ':', '\\']), split_path(target.path).1);
        // A file that stands for its folder may be named in full too.
        let own = if stem(name) == target.word { name[target.word.len()..].to_owned() } else { format!("/{name}") };
        let rest_of_name = rest.split(':').next().unwrap_or_default();
        let is_own = !rest_of_name.is_empty()
            && own.strip_prefix(rest_of_name).is_some_and(|more| more.is_empty() || more.starts_with('.'));
        let is_built = rest.rsplit_once('.').is_some_and(|(middle, last)| {
            is_made_from(last, Profile::of_path(target.path))
                && own.rsplit_once('.').is_some_and(|(own_middle, _)| own_middle == middle)
        });
        let ending = match rest {
            _ if is_own || is_built => Ending::Extension,
            "" => Ending::None,
            _ if rest.starts_with(['.', ':'])
                && !start.contains('/')
                && Profile::of_path(rest).group == Profile::of("").group =>
            {
                Ending::Member
            }
            _ => Ending::Other,
        };
        Self { start, ending }
    }

    fn is_qualified(&self) -> bool {
        !self.start.is_empty()
    }

    /// The folders that it names, and whether they are all of them, because it starts from the folder of `from`.
    fn folders(&self, from: &'t str) -> (Vec<&'t str>, bool) {
        let mut folders = Vec::from_iter(split_path(from).0.split('/').filter(|part| !part.is_empty()));
        if self.start.starts_with("./") || self.start.starts_with("../") {
            for part in self.start.split('/').filter(|part| !matches!(*part, "" | ".")) {
                if part == ".." { folders.truncate(folders.len().saturating_sub(1)) } else { folders.push(part) }
            }
            return (folders, true);
        }
        let separators: &[char] = if self.start.contains('/') { &['/', ':'] } else { &['.', ':', '\\'] };
        let parts = self.start.split(separators).map(|part| part.trim_start_matches(['@', '~', '$']));
        let dots = self.start.len() - self.start.trim_start_matches('.').len();
        let is_relative = dots > 0 && !self.start.contains('/');
        folders.truncate(if is_relative { folders.len().saturating_sub(dots - 1) } else { 0 });
        folders.extend(parts.filter(|part| !part.is_empty()));
        (folders, is_relative)
    }
}

/// Whether a build may make a file with this extension of one in this language: a script, a style sheet or an object.
fn is_made_from(extension: &str, source: &Profile) -> bool {
    match source.scoping.declarations {
        Declarations::Linked => matches!(extension, "o" | "obj"),
        _ => {
            let built = Profile::of_path(&format!(".{extension}"));
            built.group == source.group && !matches!(built.usage.files, FileUse::Data | FileUse::Component)
        }
    }
}

/// Whether a string ends, or goes on with a hole, after a folder's name, on a line that loads files.
fn loads_folder(around: Surroundings, loaders: &[&str]) -> bool {
    let is_open = match around.after.strip_prefix(['/', '.']) {
        Some(rest) => {
            let rest = rest.split(QUOTES).next().unwrap_or_default();
            // A hole in the middle of a path stands for folders.
            rest.is_empty()
                || rest.starts_with("**")
                || (HOLES.iter().any(|hole| rest.starts_with(hole)) && !rest.contains('/'))
        }
        // The next argument is a pattern, or says to search the folder.
        None => around.after.strip_prefix(QUOTES).is_some_and(|rest| {
            let next = rest.trim_start_matches([',', ' ', '"', '\'']);
            ["*", "true", "false"].iter().any(|start| next.starts_with(start))
        }),
    };
    is_open && loaders.iter().any(|loader| around.before.contains(loader))
}
