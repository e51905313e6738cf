//! Makes the patch that renames a symbol, and lists what that may miss.

use snapdex_analysis::code::{place_of, shown_path};
use snapdex_analysis::lookup::Chosen;
use snapdex_analysis::on_disk;
use snapdex_analysis::patch::{self, Target};
use snapdex_analysis::rename::{self, Obstacle, Remark};
use snapdex_git::Subtree;
use snapdex_model::Span;
use snapdex_snapshot::View;
use snapdex_syntax::source::splices;

use super::hazards;
use super::report::{Report, Role, Spot, Verdict};
use crate::text::counted;
use crate::{Context, Result};

pub(super) fn plan(context: &Context, chosen: &Chosen, new_name: &str, report: &mut Report) -> Result<()> {
    let (view, symbol) = (&context.view, chosen.symbol);
    rename::check_name(view, &symbol, new_name)?;
    report.subject = format!("rename {} to {new_name}  {}", symbol.qualified_name(), place_of(view, &symbol)?);
    report.notes.extend(chosen.note.clone());
    if let Some(obstacle) = hazards::obstacle(context, &symbol)? {
        report.add(Verdict::Blocked, obstacle);
        return Ok(());
    }
    let plan = rename::plan(context, symbol, new_name)?;
    for obstacle in &plan.obstacles {
        report.add(Verdict::Blocked, explain(view, obstacle, new_name)?);
    }
    for &(spot, remark) in &plan.remarks {
        let (role, why) = listing(remark);
        report.list(role, spot, why);
    }
    hazards::judge(context, &plan, new_name, report)?;
    for in_file in &plan.files {
        let replacements = Vec::from_iter(in_file.iter().map(|each| (each.span, each.text.clone())));
        write_patch(context, in_file[0].spot, &replacements, report)?;
    }
    if report.verdict() != Verdict::Blocked {
        let sites = counted(plan.files.iter().map(Vec::len).sum(), "place");
        let (definitions, files) = (counted(plan.kin.len(), "definition"), counted(plan.files.len(), "file"));
        report.add(Verdict::Ready, format!("the patch renames {definitions}, at {sites} in {files}"));
    }
    Ok(())
}

fn explain(view: &View, obstacle: &Obstacle, new_name: &str) -> Result<String> {
    Ok(match *obstacle {
        Obstacle::Unwritten => "its name is not written where it is defined".to_owned(),
        Obstacle::Dictated(member) => {
            format!("{} overrides or implements something outside the index", member.qualified_name())
        }
        Obstacle::Reserved(file) => format!("{new_name} is a reserved word in {}", shown_path(view, file)?),
        Obstacle::Hidden(file) => {
            format!("{} uses it, and a name like {new_name} can't be seen from there", shown_path(view, file)?)
        }
        Obstacle::SyntaxError(file, line) => format!("it adds a syntax error at {}:{line}", shown_path(view, file)?),
    })
}

fn listing(remark: Remark) -> (Role, &'static str) {
    match remark {
        Remark::Taken(kind) => (Role::Collision, kind.as_str()),
        Remark::Imported => (Role::Collision, "import"),
        Remark::Inferred => (Role::Uncertain, "inferred, patched"),
        Remark::Shorthand => (Role::Uncertain, "shorthand, patched"),
        Remark::Respelled => (Role::Uncertain, "other spelling, patched"),
        Remark::Elsewhere => (Role::Uncertain, "in another repository"),
        Remark::OtherSpelling => (Role::Uncertain, "other spelling"),
        Remark::Wired => (Role::Uncertain, "a framework finds it by its name"),
        Remark::Counterpart => (Role::Uncertain, "counterpart"),
        Remark::Unspellable => (Role::Uncertain, "no such spelling of the new name"),
        Remark::Misread => (Role::Uncertain, "reads otherwise once patched"),
        Remark::MayBeTaken => (Role::Uncertain, "has the new name"),
        Remark::MayBeHidden => (Role::Uncertain, "may be hidden by the new name"),
        Remark::MayHide => (Role::Uncertain, "may hide the new name"),
    }
}

fn write_patch(context: &Context, first: Spot, replacements: &[(Span, String)], report: &mut Report) -> Result<()> {
    let file = context.view.file(first.file)?;
    let (path, folder) = (file.path, context.folders.get(&file.repository));
    let Some(on_disk) = on_disk::read(context, first.file)? else {
        let problem = match folder {
            Some(root) if !root.join(path).exists() => {
                "is not on disk. If it is outside a sparse checkout, add it there, or check out its submodule"
            }
            Some(_) => "differs from the indexed file. Run `snapdex index`",
            None => "has masked secrets or line ends that the snapshot lacks, so its patch needs a worktree",
        };
        report.add(Verdict::Blocked, format!("{path} {problem}"));
        return Ok(());
    };
    let (bytes, encoding) = (&on_disk.bytes, on_disk.source.encoding);
    let Some(splices) = splices(bytes, encoding, replacements) else {
        report.add(Verdict::Blocked, format!("{path} is in {encoding}, which cannot hold the new name"));
        return Ok(());
    };
    let checkout = folder.and_then(|folder| Subtree::at(folder));
    let prefix = checkout.as_ref().map_or("", Subtree::prefix);
    report.add_patch(
        first,
        patch::write(&Target { path, prefix, bytes, masked_lines: &on_disk.source.masked.lines }, &splices),
    );
    Ok(())
}
