//! `pom.xml` and `build.sbt`. A package's name is `group:artifact`.

use roxmltree::Node;

use super::reading::{Read, child_text, children, properties, without_comments};
use crate::lines::Lines;
use crate::manifest;
use crate::packages::{Manifest, Need, Requirement};

/// All of its artifacts have the version of its parent or its plugin.
pub(super) const SPRING_BOOT: &str = "org.springframework.boot";

pub(super) fn pom(text: &str) -> Read {
    let (document, lines) = (manifest::xml(text)?, Lines::of(text));
    let (project, mut requires) = (document.root_element(), Vec::new());
    let parent = children(project, "parent").next();
    let inherited = |name| child_text(project, name).or_else(|| child_text(parent?, name)).unwrap_or_default();
    let is_inside = |element: Node, name: &str| element.ancestors().any(|outer| outer.tag_name().name() == name);
    for element in project.descendants().filter(|it| it.tag_name().name() == "dependency").chain(parent) {
        let (Some(group), Some(artifact)) = (child_text(element, "groupId"), children(element, "artifactId").next())
        else {
            continue;
        };
        let need = match child_text(element, "scope") {
            _ if Some(element) == parent || is_inside(element, "dependencyManagement") => Need::Version,
            scope if scope == Some("test") || is_inside(element, "plugin") => Need::Development,
            _ => Need::Runtime,
        };
        let name = artifact.text().unwrap_or_default().trim();
        let is_platform = group == SPRING_BOOT && (name.ends_with("-parent") || name.ends_with("-dependencies"));
        let (package, line) =
            (format!("{group}:{}", if is_platform { "*" } else { name }), artifact.range().start as u32);
        requires.push(Requirement::new(
            &package,
            child_text(element, "version").unwrap_or_default(),
            need,
            lines.at(line),
        ));
    }
    let own = ["groupId", "version"].map(|name| (format!("project.{name}"), inherited(name).to_owned()));
    let main = project
        .descendants()
        .find(|it| matches!(it.tag_name().name(), "mainClass" | "start-class"))
        .and_then(|it| it.text());
    let (name, packaging) = (child_text(project, "artifactId"), child_text(project, "packaging"));
    let name = name.map(|name| format!("{}:{name}", inherited("groupId")));
    Ok(Manifest {
        is_project: packaging != Some("pom"),
        is_program: main.is_some() || packaging == Some("war") || text.contains(">spring-boot-maven-plugin<"),
        entries: Vec::from_iter(main.map(|main| format!("main class {}", main.trim()))),
        properties: children(project, "properties").flat_map(properties).chain(own).collect(),
        parent: parent
            .and_then(|it| child_text(it, "relativePath"))
            .map(|path| path.trim_end_matches("pom.xml").to_owned()),
        ..Manifest::project(name.as_deref(), requires)
    })
}

pub(super) fn sbt(text: &str) -> Read {
    let code = without_comments("scala", text);
    let lines = Lines::of(&code);
    let pattern = crate::pattern!(r#""([\w.-]+)"\s*%+\s*"([\w.-]+)"\s*%\s*(?:"([^"]+)"|([\w.]+))(\s*%\s*"?[Tt]est)?"#);
    let required = |found: regex::Captures| {
        let version = found.get(4).map_or_else(|| found[3].to_owned(), |name| format!("${{{}}}", name.as_str()));
        let need = if found.get(5).is_some() { Need::Development } else { Need::Runtime };
        Requirement::new(
            &format!("{}:{}", &found[1], &found[2]),
            &version,
            need,
            lines.at(found.get_match().start() as u32),
        )
    };
    let requires = pattern.captures_iter(&code).map(required).collect();
    Ok(Manifest { properties: assigned(&code), ..Manifest::project(None, requires) })
}

/// The strings that a script gives to names.
pub(super) fn assigned(code: &str) -> Vec<(String, String)> {
    let pattern =
        crate::pattern!(r#"(\w+)(?:["']\]\s*=|["']\s*,|(?::\s*String)?\s*=|\s+by extra\()\s*["']([^"'\n]*)["']"#);
    pattern.captures_iter(code).map(|found| (found[1].to_owned(), found[2].to_owned())).collect()
}
