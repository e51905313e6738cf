//! The edits that give a symbol another name.
//!
//! Only what the graph knows to be the symbol is edited. What else may mean it is a question of its usage.

mod collisions;
mod edits;
mod kin;
mod plan;
mod reading;
mod ties;

use snapdex_snapshot::{FileId, StoredSymbol, View};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::Sharing;

use self::edits::Renaming;
pub use self::plan::{Obstacle, Plan, Remark, Replacement};
use crate::code::{profile_of, split_path};
use crate::text::clip;
use crate::{Codebase, Error, Result, Spot, parallel};

const LONGEST_NAME: usize = 200;

/// Fails unless the language of a symbol lets it be called `name`.
pub fn check_name(view: &View, symbol: &StoredSymbol, name: &str) -> Result<()> {
    let names = &profile_of(view, symbol.file)?.names;
    let problem = match () {
        _ if name.len() > LONGEST_NAME => Some(format!("is over {LONGEST_NAME} bytes long. Give a shorter name")),
        _ if names.without_escape(name) == names.without_escape(symbol.name) => {
            Some("is its name already. Give another".to_owned())
        }
        _ => names.objection(symbol.kind, symbol.name, name),
    };
    problem.map_or(Ok(()), |problem| Err(Error::argument("new_name", format!("`{}` {problem}.", clip(name, 60)))))
}

/// Works out how to rename a symbol to a name that [`check_name`] allows.
pub fn plan<'a>(codebase: &'a Codebase, symbol: StoredSymbol<'a>, name: &str) -> Result<Plan<'a>> {
    let (view, mut plan) = (&codebase.view, Plan::default());
    (plan.kin, plan.obstacles) = kin::of(codebase, symbol)?;
    let renaming = Renaming::new(view, &plan.kin, name)?;
    let in_files = parallel::map(&renaming.files()?, |&file| {
        codebase.stop.check()?;
        renaming.in_file(file)
    })?;
    let mut bare = Vec::new();
    let is_made_private = in_files.iter().any(|found| found.reading.hides_a_definition)
        && profile_of(view, symbol.file)?.scoping.sharing == Sharing::File;
    for found in in_files {
        let file = found.meant.first().map_or(symbol.file, |spot| spot.file);
        // A bare use that no import names comes through a wildcard, which passes over what is private.
        let needs_wildcard = file != symbol.file && !found.bare.is_empty() && !found.is_imported;
        plan.obstacles.extend((is_made_private && needs_wildcard).then_some(Obstacle::Hidden(file)));
        plan.remarks.extend(found.reading.misread.iter().map(|&spot| (spot, Remark::Misread)));
        plan.meant.extend(found.meant.iter().map(|spot| (spot.file, spot.offset)));
        plan.remarks.extend(found.remarks);
        plan.obstacles.extend(found.reading.error_line.map(|line| Obstacle::SyntaxError(file, line)));
        plan.files.extend((!found.replacements.is_empty()).then_some(found.replacements));
        bare.extend(found.bare);
    }
    plan.remarks.extend(ties::of(codebase, &plan)?);
    plan.remarks.extend(collisions::find(codebase, &plan.kin, &bare, name)?);
    plan.obstacles.extend((!plan.covers(Spot::from(&symbol))).then_some(Obstacle::Unwritten));
    check_reach(view, name, &mut plan)?;
    Ok(plan)
}

/// Every file that sees the symbol has to be able to write the new name, and to reach it by that.
fn check_reach(view: &View, name: &str, plan: &mut Plan) -> Result<()> {
    let home = view.file(plan.kin[0].file)?;
    let profile = Profile::of(home.language);
    let edited = Vec::from_iter(plan.files.iter().map(|replacements| replacements[0].spot.file));
    let is_out_of_reach = |file: &FileId| {
        Ok::<_, Error>(match (profile.names.confines)(name) {
            reach if reach == (profile.names.confines)(plan.kin[0].name) => false,
            Sharing::File => *file != home.id,
            Sharing::Folder => split_path(view.path(*file)?).0 != split_path(home.path).0,
            Sharing::Repository => false,
        })
    };
    let (mut hidden, mut reserved) = (None, None);
    for file in &edited {
        hidden = hidden.or(is_out_of_reach(file)?.then_some(Obstacle::Hidden(*file)));
    }
    // A header is read in the language of each file that includes it.
    let importers = view.importers_of(home.repository, home.path)?;
    let includers =
        importers.iter().map(|import| import.file).filter(|_| profile.scoping.sharing == Sharing::Repository);
    for file in edited.iter().copied().chain(includers) {
        let is_new_keyword = profile_of(view, file)?.names.is_reserved(name) && !profile.names.is_reserved(name);
        reserved = reserved.or(is_new_keyword.then_some(Obstacle::Reserved(file)));
    }
    plan.obstacles.extend(hidden.into_iter().chain(reserved));
    Ok(())
}
