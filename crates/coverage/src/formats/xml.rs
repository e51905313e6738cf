//! Cobertura's and JaCoCo's XML.

use roxmltree::{Document, Node, ParsingOptions};

use super::{has_run, malformed_line};
use crate::report::{FileReport, Function};
use crate::{Problem, Report};

pub(super) fn read(text: &str) -> Result<Report, Problem> {
    // Reports name a DTD, which the parser never fetches.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        match ["coverage", "report"].into_iter().find(|root| text.contains(&format!("<{root}"))) {
            Some(root) if text.contains(&format!("</{root}>")) => Problem::Malformed(error.to_string()),
            None if text.trim_end().ends_with('>') => Problem::Unknown,
            _ => Problem::Truncated,
        }
    })?;
    let root = document.root_element();
    match root.tag_name().name() {
        // Clover's root has the same name.
        "coverage" if !root.children().any(|node| node.has_tag_name("project")) => cobertura(root),
        "report" => jacoco(root),
        _ => Err(Problem::Unknown),
    }
}

fn cobertura(root: Node) -> Result<Report, Problem> {
    let roots = named(root, "source").filter_map(|source| Some(source.text()?.trim().to_owned())).collect();
    let mut report = Report { roots, ..Report::default() };
    for class in named(root, "class") {
        let Some(path) = class.attribute("filename") else { continue };
        let file = report.file(path);
        add_lines(file, class, "number", "hits")?;
        for method in named(class, "method") {
            file.functions.extend(function(method, named(method, "line").next().and_then(|it| it.attribute("number"))));
        }
    }
    Ok(report)
}

fn jacoco(root: Node) -> Result<Report, Problem> {
    let mut report = Report::default();
    for package in named(root, "package") {
        // Modules may have files of the same package and name.
        let module = package.parent().filter(|it| it.has_tag_name("group")).and_then(|group| group.attribute("name"));
        let folder = format!("{}/{}", module.unwrap_or_default(), package.attribute("name").unwrap_or_default());
        for source in named(package, "sourcefile") {
            let path = format!("{folder}/{}", source.attribute("name").unwrap_or_default());
            add_lines(report.file(&path), source, "nr", "ci")?;
        }
        for class in named(package, "class") {
            let path = format!("{folder}/{}", class.attribute("sourcefilename").unwrap_or_default());
            let Some(file) = report.files.get_mut(&path) else { continue };
            file.functions.extend(named(class, "method").filter_map(|it| function(it, it.attribute("line"))));
        }
    }
    Ok(report)
}

fn named<'a, 'input>(within: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    within.descendants().filter(move |node| node.has_tag_name(name))
}

fn add_lines(file: &mut FileReport, within: Node, number: &str, count: &str) -> Result<(), Problem> {
    for line in named(within, "line") {
        let read = || Some((line.attribute(number)?.parse().ok()?, has_run(line.attribute(count)?)?));
        let row = || line.document().text_pos_at(line.range().start).row as usize;
        let (number, ran) = read().ok_or_else(|| malformed_line(row()))?;
        file.add(number, ran, None);
    }
    Ok(())
}

fn function(method: Node, line: Option<&str>) -> Option<Function> {
    Some(Function { name: method.attribute("name")?.to_owned(), line: line?.parse().ok()?, ran: None })
}
