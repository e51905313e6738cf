//! Compares the facts from the quick parses of C and Python with those from the grammars alone.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use snapdex_model::facts::{Expr, ExprId, Facts};
use snapdex_model::{ParseStatus, ReferenceKind};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

use crate::corpus::Corpus;
use crate::workspace;

/// Here the plain parse is the wrong one: the grammar takes `{*a.b}` for `{(*a).b}`, and so too in a list of targets.
const MISREAD: [&str; 3] =
    ["django/db/models/expressions.py", "docutils/transforms/universal.py", "test/test_language.py"];

#[derive(clap::Args)]
pub struct Args {
    /// Names from crates/xtask/data/corpora.toml, or folders
    #[arg(default_values = ["django-5.2.7", "docutils-0.20.1", "zlib-1.1.20", "zstd-1.6.0"])]
    corpora: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut differing = 0;
    for name in &args.corpora {
        let folder = if Path::new(name).is_dir() { PathBuf::from(name) } else { Corpus::named(name)?.folder()? };
        let (compared, different) = compare(&folder)?;
        println!("{name}: {different} of {compared} files differ");
        ensure!(compared > 0, "{name} has no C or Python that parses");
        differing += different;
    }
    ensure!(differing == 0, "the shortened parse changes the facts of {differing} files");
    Ok(())
}

/// How many files were compared, and how many of those differ.
fn compare(folder: &Path) -> Result<(usize, usize)> {
    let (mut extractors, mut counts) = ([Extractor::new(), Extractor::without_shortcuts()], (0, 0));
    for path in workspace::files(folder)? {
        let text = String::from_utf8_lossy(&std::fs::read(folder.join(&path))?).replace("\r\n", "\n");
        let language =
            detect(&path.to_string_lossy(), &text).filter(|language| matches!(language.name, "c" | "python"));
        let Some(language) = language else { continue };
        let [short, plain] =
            extractors.each_mut().map(|extractor| extractor.extract(language, &text, &Limits::default()));
        // What the parser makes of a file that it cannot read is no standard.
        if plain.status != ParseStatus::Parsed || MISREAD.iter().any(|known| Path::new(known) == path) {
            continue;
        }
        counts.0 += 1;
        let difference = first_difference(&short.symbols, &plain.symbols).or_else(|| match language.name {
            "c" => difference_in_c(&short, &plain),
            _ => (short != plain).then(|| "other facts".to_owned()),
        });
        if let Some(difference) = difference {
            println!("  {}: {difference}", path.display());
            counts.1 += 1;
        }
    }
    Ok(counts)
}

/// The short form keeps no arguments and no values of operators, on which nothing in C is resolved.
fn difference_in_c(short: &Extraction, plain: &Extraction) -> Option<String> {
    first_difference(&[short.status], &[plain.status]).or_else(|| first_difference(&uses(short), &uses(plain)))
}

fn first_difference<T: PartialEq + Debug>(short: &[T], plain: &[T]) -> Option<String> {
    let at = (0..short.len().max(plain.len())).find(|&at| short.get(at) != plain.get(at))?;
    Some(format!("{:?} in place of {:?}", short.get(at), plain.get(at)))
}

/// Each use by its line and offset, with the chain of names that leads to it.
fn uses(extraction: &Extraction) -> Vec<(u32, u32, ReferenceKind, String)> {
    let facts = Facts::of(&extraction.outline).with_body(&extraction.body);
    extraction.body.sites.iter().map(|site| (site.line, site.offset, site.kind, chain(facts, site.expr))).collect()
}

fn chain(facts: Facts, expr: ExprId) -> String {
    match facts.expr(expr) {
        Expr::Name(name, ..) => facts.name(name).to_owned(),
        Expr::Def(local) => format!("local {}", facts.name(facts.def(local).name)),
        Expr::Member(object, name, _) => format!("{}.{}", chain(facts, object), facts.name(name)),
        Expr::Call(callee, _) => format!("{}()", chain(facts, callee)),
        _ => "?".to_owned(),
    }
}
