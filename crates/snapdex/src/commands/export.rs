//! `snapdex export`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use snapdex_analysis::Codebase;
use snapdex_analysis::code::repository_of;
use snapdex_analysis::dependencies::Packages;
use snapdex_analysis::routes::{handler_of, split_method};
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_query::Stop;
use snapdex_snapshot::{FileId, RepositoryId, StoredReference, StoredRoute, StoredSymbol, View};

use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};

/// Print a whole table, as a line of JSON for each row
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex export calls --snapshot ./snapshot\n  snapdex export symbols | jq .name")]
pub struct Arguments {
    /// What to print
    table: Table,
    /// Accepted for symmetry: the output is always JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// Each text file
    Files,
    /// Each definition
    Symbols,
    /// Each imported module, with the path that it leads to
    Imports,
    /// Each call site, with the definition that it leads to
    Calls,
    /// Each use of a name, calls among them
    References,
    /// Each route, with its whole pattern and its handler
    Routes,
    /// Each use of another project's package, with its version
    Dependencies,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let context = Source::new(arguments.source)?.open(Stop::default())?;
    context.evidence.notes.iter().for_each(output::log);
    let view = &context.view;
    if matches!(arguments.table, Table::Routes) && view.lacks_wiring() {
        bail!("the snapshot is from a release that found no routes. Run `snapdex index`.");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for (position, repo) in view.repositories().iter().enumerate() {
        let packages =
            matches!(arguments.table, Table::Dependencies).then(|| packages(&context, position)).transpose()?;
        for (path, file) in view.files_with_prefix(position, "")? {
            for fields in rows(view, file, arguments.table, packages.as_ref())? {
                let mut row = json!({"repo": repo, "path": path});
                if let (Value::Object(row), Value::Object(fields)) = (&mut row, fields) {
                    row.extend(fields);
                }
                writeln!(out, "{row}")?;
            }
        }
    }
    out.flush()?;
    Ok(Outcome::Success)
}

fn rows<'a>(view: &'a View, file: FileId, table: Table, packages: Option<&Packages<'a>>) -> Result<Vec<Value>> {
    match table {
        Table::Files => Ok(vec![file_row(view, file)?]),
        Table::Symbols => symbol_rows(view, file),
        Table::Routes => view.routes_in(file)?.iter().map(|route| route_row(view, route)).collect(),
        Table::Imports => import_rows(view, file),
        Table::Dependencies => packages.map_or(Ok(Vec::new()), |packages| dependency_rows(view, file, packages)),
        Table::Calls => {
            let references = view.references_in(file)?;
            references.iter().filter(|each| each.kind == ReferenceKind::Call).map(|call| use_row(view, call)).collect()
        }
        Table::References => view.references_in(file)?.iter().map(|reference| use_row(view, reference)).collect(),
    }
}

fn file_row(view: &View, id: FileId) -> Result<Value> {
    let (file, form) = (view.file(id)?, view.form(id)?);
    Ok(json!({
        "language": (!file.language.is_empty()).then_some(file.language),
        "size": file.size,
        "lines": file.lines,
        "encoding": view.encoding(id)?,
        "has_byte_order_mark": form.map(|form| form.has_byte_order_mark),
        "line_ends": form.map(|form| form.line_ends),
        "status": file.status,
        "is_test": file.traits.is_test,
        "is_generated": file.traits.is_generated,
        "is_vendored": file.traits.is_vendored,
        "has_masked_secrets": file.traits.has_masked_secrets,
        "sha256": view.source_digest(id)?,
    }))
}

fn symbol_rows(view: &View, file: FileId) -> Result<Vec<Value>> {
    let (text, stored) = (view.text(file)?, view.file(file)?);
    let row = |symbol: StoredSymbol| {
        json!({
            "line": symbol.line,
            "start_line": symbol.start_line,
            "end_line": symbol.end_line,
            "name": symbol.name,
            "qualified_name": symbol.qualified_name(),
            "kind": symbol.kind,
            "language": (!stored.language.is_empty()).then_some(stored.language),
            "visibility": symbol.visibility,
            "is_test": symbol.is_test || stored.traits.is_test,
            "is_declaration": symbol.is_declaration,
            "complexity": symbol.complexity,
            "signature": symbol.signature.of(&text),
            "doc": (!symbol.doc.is_empty()).then(|| symbol.doc.of(&text)),
            "key": format!("{:016x}", symbol.key.0),
        })
    };
    Ok(view.shown_symbols(file)?.into_iter().map(row).collect())
}

fn route_row(view: &View, route: &StoredRoute) -> Result<Value> {
    let (symbol, (method, pattern)) = (view.symbol(route.symbol)?, split_method(route.label));
    let target = handler_of(view, route)?;
    Ok(json!({
        "line": symbol.line,
        "method": method,
        "pattern": pattern,
        "is_whole": route.is_whole,
        "is_test": view.traits(symbol.file)?.is_test,
        "target_repo": target.map(|symbol| repository_of(view, symbol.file)).transpose()?,
        "target_path": target.map(|symbol| view.path(symbol.file)).transpose()?,
        "target_line": target.map(|symbol| symbol.line),
        "target_name": target.filter(|it| it.id != symbol.id).map(|symbol| symbol.qualified_name()),
    }))
}

fn import_rows(view: &View, file: FileId) -> Result<Vec<Value>> {
    let rows = view.imports_in(file)?.into_iter().map(|import| {
        let (repository, path) = import.target.unzip();
        let repo = repository.and_then(|position| view.repositories().get(position));
        json!({"line": import.line, "module": import.module, "target_repo": repo, "target_path": path})
    });
    Ok(rows.collect())
}

fn use_row(view: &View, reference: &StoredReference) -> Result<Value> {
    let target = view.target_of(reference)?.map(|id| view.symbol(id)).transpose()?;
    let from = reference.from.map(|id| view.symbol(id)).transpose()?;
    Ok(json!({
        "line": reference.line,
        "name": reference.name,
        "kind": reference.kind,
        "from": from.map(|symbol| symbol.qualified_name()),
        "target_repo": target.map(|symbol| repository_of(view, symbol.file)).transpose()?,
        "target_path": target.map(|symbol| view.path(symbol.file)).transpose()?,
        "target_line": target.map(|symbol| symbol.line),
        "target_name": target.map(|symbol| symbol.qualified_name()),
        "confidence": reference.confidence,
        "by": reference.via,
    }))
}

fn packages(codebase: &Codebase, repository: RepositoryId) -> Result<Packages<'_>> {
    ensure!(
        !codebase.has_older_edges,
        "an older release made this snapshot without the uses of dependencies. Run `snapdex index` again."
    );
    Ok(Packages::new(&codebase.view, repository..repository + 1)?)
}

fn dependency_rows<'a>(view: &'a View, file: FileId, packages: &Packages<'a>) -> Result<Vec<Value>> {
    let (stored, mut rows) = (view.file(file)?, Vec::new());
    for used in view.outside_uses_in(file)?.iter().filter(|used| used.site.confidence != Confidence::Candidate) {
        let Some(package) = packages.holding(&stored, &used.name)? else { continue };
        let from = used.site.from.map(|id| view.symbol(id)).transpose()?;
        rows.push(json!({
            "line": used.site.line,
            "package": package.name,
            "version": package.version,
            "name": package.ecosystem.spell(used.name.module, used.name.member),
            "kind": used.site.kind,
            "from": from.map(|symbol| symbol.qualified_name()),
            "confidence": used.site.confidence,
            "manifest": package.declared.map(|spot| view.path(spot.file)).transpose()?,
        }));
    }
    Ok(rows)
}
