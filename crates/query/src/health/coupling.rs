//! Each folder's instability and abstractness, as Robert Martin defined them for packages.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{signature, split_path};
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, RepositoryId, SymbolId, View};

use super::Check;
use super::finding::{Finding, Outcome};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

#[derive(Default)]
struct Module {
    files: usize,
    /// The files outside it that use it.
    users: FxHashSet<FileId>,
    /// The files outside it that it uses.
    used: FxHashSet<FileId>,
    types: usize,
    abstract_types: usize,
}

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let (view, dependencies) = (survey.view, survey.dependencies()?);
    let mut modules = BTreeMap::<_, Module>::new();
    for file in survey.code() {
        modules.entry(module_of(view, file.id)?).or_default().files += 1;
    }
    for file in survey.everything()? {
        let from = module_of(view, file.id)?;
        for dependency in dependencies.distinct(file.id) {
            let to = module_of(view, dependency.target)?;
            if from != to {
                modules.entry(from).and_modify(|module| _ = module.used.insert(dependency.target));
                modules.entry(to).and_modify(|module| _ = module.users.insert(file.id));
            }
        }
    }
    let types = survey.gather(&Vec::from_iter(survey.code()), |file| {
        let types = survey.symbols_in(file, |shape| shape.kind.is_type() && shape.kind != SymbolKind::Type)?;
        let are_abstract = types.iter().map(|&id| is_abstract(view, id).map(usize::from));
        Ok([(file.id, types.len(), are_abstract.sum::<Result<usize>>()?)])
    })?;
    for (file, types, abstract_types) in types {
        let module = modules.entry(module_of(view, file)?).or_default();
        module.types += types;
        module.abstract_types += abstract_types;
    }
    let mut scored = Vec::from_iter(modules.iter().map(|(&place, module)| module.scored(view, place)));
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    let findings = Vec::from_iter(scored.into_iter().map(|(_, finding)| finding));
    let note = "Instability is out / (in + out), in files; distance is |abstractness + instability − 1|.";
    Ok(Outcome::new(format!("coupling of {}", counted(findings.len(), "folder")), findings, vec![note.to_owned()]))
}

impl Module {
    /// Distance matters as far as a folder is coupled at all.
    fn scored(&self, view: &View, (repository, folder): (RepositoryId, &str)) -> (f64, Finding) {
        let (afferent, efferent) = (self.users.len(), self.used.len());
        let instability = efferent as f64 / (afferent + efferent).max(1) as f64;
        let abstractness = self.abstract_types as f64 / self.types.max(1) as f64;
        let distance = (abstractness + instability - 1.0).abs();
        let figures = format!("instability {instability:.2}, abstractness {abstractness:.2}, distance {distance:.2}");
        let finding = Finding {
            check: Check::Coupling,
            repo: view.repositories()[repository].clone(),
            path: if folder.is_empty() { "./".to_owned() } else { format!("{folder}/") },
            text: format!("in {afferent}, out {efferent}, {figures}"),
            ..Finding::default()
        };
        let finding =
            finding.with_count("files", self.files).with_count("afferent", afferent).with_count("efferent", efferent);
        let finding = finding.with_share("instability", instability).with_share("abstractness", abstractness);
        (distance * (afferent + efferent) as f64, finding.with_share("distance", distance))
    }
}

fn module_of(view: &View, file: FileId) -> Result<(RepositoryId, &str)> {
    Ok((view.layer(file.layer)?.repository, split_path(view.path(file)?).0))
}

fn is_abstract(view: &View, id: SymbolId) -> Result<bool> {
    let kind = view.symbol_kind(id)?;
    if kind != SymbolKind::Class {
        return Ok(matches!(kind, SymbolKind::Interface | SymbolKind::Trait));
    }
    let header = signature(view, &view.symbol(id)?)?;
    let mut words = header.split(|character: char| !character.is_alphanumeric());
    Ok(words.any(|word| matches!(word, "abstract" | "ABC" | "ABCMeta" | "Protocol")))
}
