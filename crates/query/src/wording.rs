//! How the tools word the evidence of a usage.

use snapdex_analysis::code::shown_path;
use snapdex_analysis::usage::{BlindSpot, Entry};
use snapdex_analysis::{Result, Spot};
use snapdex_model::OneLine;
use snapdex_snapshot::View;
use snapdex_syntax::profile::Reach;

use crate::text::listed;

const PATHS_LISTED: usize = 3;

/// Why something may reach a symbol or a file, as a clause.
pub(crate) fn entry(view: &View, entry: &Entry) -> Result<String> {
    let place = |spot: &Spot| shown_path(view, spot.file).map(|path| format!("{path}:{}", spot.line));
    Ok(match entry {
        Entry::Test => "it is test code, which a test runner may find".to_owned(),
        Entry::Written(reach) => written(*reach).to_owned(),
        Entry::DecoratedOwner => {
            "its type has a decorator or attribute, through which a framework may use it".to_owned()
        }
        Entry::Overrides(Some(base)) => format!("it overrides or implements {}", base.qualified_name()),
        Entry::Overrides(None) => written(Reach::Override).to_owned(),
        Entry::OutsideBase(base) => format!("the base {base} is outside the index, and may use it by name"),
        Entry::Heir(base) => format!("a framework may find it as a subtype of {base}"),
        Entry::HandedOver(spot) => format!("its class is handed over at {}, to code that may call it", place(spot)?),
        Entry::StandsIn(spot) => format!("it may stand in for its namesake at {}", place(spot)?),
        Entry::Joined(parts, spot) => format!("names like `{parts}` are put together at {}", place(spot)?),
        Entry::Place(role) => format!("it is found by its place: the file is {role}"),
        Entry::InLoadedModule(spot) => format!("its module is loaded by name at {}, which may read it", place(spot)?),
        Entry::Served => "it is served to clients, which may be outside the index or compute its URL".to_owned(),
        Entry::Runs => "it does something when it is run or loaded".to_owned(),
        Entry::NoModule => "it is not a module of code, so it may be read or run by a path that is computed".to_owned(),
    })
}

fn written(reach: Reach) -> &'static str {
    match reach {
        Reach::Language => "the language uses it without naming it",
        Reach::Decorator => "it has a decorator or attribute, through which a framework may use it",
        Reach::Override => "it overrides or implements something outside the index",
        Reach::Foreign => "it is shared with code outside the index",
        Reach::Value => "it is handed over where it stands, so its users need not name it",
        Reach::KnownInterface | Reach::AnyInterface => "it may satisfy an interface outside the index",
        Reach::Data => "it is part of some data, which may be read, filled or listed as a whole",
    }
}

/// What was not looked at, as a clause for each kind of blind spot.
pub(crate) fn blind_spots(spots: &[BlindSpot]) -> Vec<String> {
    let (mut left_out, mut clauses) = (Vec::new(), Vec::new());
    for spot in spots {
        let clause = match spot {
            BlindSpot::LeftOut(path, reason) => {
                left_out.push(format!("{path} ({})", reason.replace('_', " ")));
                continue;
            }
            BlindSpot::Manifest(path) => {
                format!("the manifest {path} could not be read, so uses through it are not seen")
            }
            BlindSpot::Masked(path) => format!("text that is masked in {path} may be its name"),
            BlindSpot::BrokenTemplate(path) => format!("the template {path} has a syntax error, so it may use more"),
            BlindSpot::IncludeCycle(path) => {
                format!("it includes itself by way of {path}, so what it renders depends on its data")
            }
            BlindSpot::ComputedTemplate(path, 0) => format!("{path} includes a template whose name is computed"),
            BlindSpot::ComputedTemplate(path, more) => {
                format!("{path} and {more} more include templates whose names are computed")
            }
            BlindSpot::TooCommon(word) => format!("`{word}` stands in more places than were looked at"),
            BlindSpot::TooMany => "it holds more files or symbols than were searched for by name".to_owned(),
        };
        clauses.push(clause);
    }
    let unseen = || format!("uses in what the index left out are not seen: {}", listed(&left_out, PATHS_LISTED));
    clauses.extend((!left_out.is_empty()).then(unseen));
    clauses.iter().map(|clause| clause.one_line()).collect()
}

/// A clause as a sentence of its own.
pub(crate) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
