//! Measures each language on a real package, and generates the manual's tables of languages and frameworks.

mod ctags;
mod entry;
mod figures;
mod tables;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::binary::Snapdex;
use crate::workspace;
use entry::Entry;
use figures::Figures;

#[derive(clap::Args)]
pub struct Args {
    /// Measure these languages again, or all if none is named. It needs Universal Ctags
    #[arg(long, value_name = "LANGUAGE", num_args = 0.., conflicts_with = "check")]
    measure: Option<Vec<String>>,
    /// List this many of the definitions that only Ctags finds
    #[arg(long, value_name = "N", default_value_t = 0, requires = "measure")]
    misses: usize,
    /// Change nothing, and fail if the tables are outdated
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let entries: BTreeMap<String, Entry> =
        toml::from_str(&workspace::read(&workspace::data().join("languages.toml"))?)?;
    if let Some(wanted) = &args.measure {
        measure(&entries, wanted, args.misses)?;
    }
    update("docs/languages.md", args.check, |page| tables::fill(page, &entries))?;
    update("docs/applications.md", args.check, tables::fill_frameworks)
}

fn update(path: &str, is_check: bool, fill: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let page = workspace::root().join(path);
    let current = workspace::read(&page)?.replace('\r', "");
    let wanted = fill(&current)?;
    if wanted != current {
        ensure!(!is_check, "{path} is not current. Run `cargo xtask languages`.");
        fs::write(&page, wanted).with_context(|| format!("cannot write {}", page.display()))?;
        eprintln!("updated {}", page.display());
    }
    Ok(())
}

fn measure(entries: &BTreeMap<String, Entry>, wanted: &[String], misses: usize) -> Result<()> {
    let measurable = entries.iter().filter_map(|(name, entry)| Some((name, entry, entry.corpus.as_ref()?)));
    let names: Vec<_> = measurable.clone().map(|(name, ..)| name.as_str()).collect();
    for name in wanted {
        ensure!(names.contains(&name.as_str()), "no package is listed for `{name}`: choose from {}", names.join(", "));
    }
    let snapdex = Snapdex::locate("release")?;
    for (name, entry, corpus) in measurable.filter(|(name, ..)| wanted.is_empty() || wanted.contains(name)) {
        let (figures, missed) = Figures::measure(&snapdex, name, entry, corpus)?;
        println!("{}", tables::measured_row(entry, &figures));
        missed.iter().take(misses).for_each(|tag| println!("  missed  {tag}"));
        figures.save(name)?;
    }
    Ok(())
}
