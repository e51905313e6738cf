//! Gradle's files. A build script is a program, so only what is written out in it is seen.

use heck::ToKebabCase;
use regex::Captures;
use toml::Value;

use super::maven::{SPRING_BOOT, assigned};
use super::reading::{Read, without_comments};
use crate::lines::Lines;
use crate::manifest;
use crate::packages::{Locked, Manifest, Need, Requirement};

/// A configuration's name, or one of the ways to write a package after it.
const TOKEN: &str = r#"(?x)
      \b(?<configuration> \w*(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[rR]untime|Processor|[kK]apt|[kK]sp)\w* | classpath | mavenBom | artifact) \s*[\s(=]
    | \b(?<platform> platform | enforcedPlatform) \s*\(
    | \bgroup \s*[:=]\s* ["'](?<group>[^"']+)["'] \s*,\s* name \s*[:=]\s* ["'](?<name>[^"']+)["']
      (?: \s*,\s* version \s*[:=]\s* (?: ["'](?<version>[^"']+)["'] | (?<variable>[\w.]+) ) )?
    | \bproject \s*\( \s* (?:path \s*[:=]\s*)? ["'](?<project>:[^"']+)["']
    | \bprojects\.(?<accessor>[\w.]+)
    | \b(?<catalog>libs\.[\w.]+)
    | ["'](?<coordinates> [\w.-]+ : [\w.-]+ (?: : [^"'\n]+ )? )["']
    | (?<end> [^,(\s] [\ \t]* \n )"#;

pub(super) fn build(text: &str) -> Read {
    let code = without_comments("groovy", text);
    let (lines, mut requires, mut current) = (Lines::of(&code), Vec::new(), None);
    for found in crate::pattern!(TOKEN).captures_iter(&code) {
        let (part, place) = (|name| found.name(name).map(|it| it.as_str()), found.get_match());
        if let Some(name) = part("configuration") {
            let is_tool = name.to_lowercase().contains("test") || matches!(name, "classpath" | "artifact");
            current = Some(if is_tool { Need::Development } else { Need::Runtime }).filter(|_| name != "mavenBom");
        } else if part("end").or(part("platform")).is_some() {
            current = None;
        } else if let Some(need) = current {
            requires.extend(requirement(&found, need, lines.at(place.start() as u32)));
            // A statement goes on over lines only after a comma.
            current = current.filter(|_| code[place.end()..].trim_start_matches([' ', ')']).starts_with(','));
        }
    }
    let boot = crate::pattern!(r#"id\W+org\.springframework\.boot\W+version\W+([^"']+)"#).captures(&code);
    requires
        .extend(boot.iter().map(|found| Requirement::new(&format!("{SPRING_BOOT}:*"), &found[1], Need::Version, 1)));
    let main = crate::pattern!(r#"\bmainClass\w*(?:\.set\(|\s*=)\s*["']([\w.]+)"#).captures(&code);
    Ok(Manifest {
        is_program: main.is_some()
            || crate::pattern!(r"\bapplication\b|org\.springframework\.boot[^:]").is_match(&code),
        entries: Vec::from_iter(main.map(|found| format!("main class {}", &found[1]))),
        properties: assigned(&code),
        ..Manifest::project(None, requires)
    })
}

fn requirement(found: &Captures, need: Need, line: u32) -> Option<Requirement> {
    let part = |name| found.name(name).map(|it| it.as_str());
    let accessed = part("accessor")
        .map(|path| String::from_iter(path.split('.').map(|name| format!(":{}", name.to_kebab_case()))));
    if let Some(path) = part("project").or(accessed.as_deref()) {
        return Some(
            Requirement::new(path.rsplit(':').next()?, "", need, line).in_folder(Some(&path.replace(':', "/"))),
        );
    }
    if let Some(accessor) = part("catalog") {
        return Some(Requirement::new(&format!("${{{}}}", accessor.trim_end_matches(".get")), "", need, line));
    }
    let written = match (part("coordinates"), part("variable")) {
        (Some(coordinates), _) => coordinates.to_owned(),
        (None, Some(variable)) => format!("{}:{}:${variable}", part("group")?, part("name")?),
        (None, None) => format!("{}:{}:{}", part("group")?, part("name")?, part("version").unwrap_or_default()),
    };
    // `$version` and `${rootProject.ext.version}` both go by their last name.
    let written = crate::pattern!(r"\$\{(?:\w+\.)*(\w+)\}|\$(?:\w+\.)*(\w+)").replace_all(&written, "$${$1$2}");
    Some(Requirement::new(&written, "", need, line))
}

pub(super) fn properties(text: &str) -> Read {
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let properties = pairs.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned())).collect();
    Ok(Manifest { properties, ..Manifest::default() })
}

/// A version catalog, whose libraries and bundles become properties that are named as scripts name them.
pub(super) fn catalog(text: &str) -> Read {
    let (root, mut properties) = (manifest::toml(text)?, Vec::new());
    let table = |name: &str| root.get(name).and_then(Value::as_table).into_iter().flatten();
    let accessor = |alias: &str| alias.replace(['-', '_'], ".");
    for (alias, library) in table("libraries") {
        let string = |key: &str| library.get(key)?.as_str();
        let module =
            string("module").map(str::to_owned).or_else(|| Some(format!("{}:{}", string("group")?, string("name")?)));
        let version = library.get("version").and_then(|version| match version.get("ref").and_then(Value::as_str) {
            Some(name) => version_in(root.get("versions")?.get(name)?),
            None => version_in(version),
        });
        let coordinates = module.map(|module| format!("{module}:{}", version.unwrap_or_default().replace(' ', "")));
        let coordinates = coordinates.or(library.as_str().map(str::to_owned));
        properties.extend(coordinates.map(|coordinates| (format!("libs.{}", accessor(alias)), coordinates)));
    }
    for (alias, bundle) in table("bundles") {
        let members = bundle.as_array().into_iter().flatten().filter_map(Value::as_str);
        let members = String::from_iter(members.map(|member| format!("${{libs.{}}} ", accessor(member))));
        properties.push((format!("libs.bundles.{}", accessor(alias)), members));
    }
    Ok(Manifest { properties, ..Manifest::default() })
}

fn version_in(version: &Value) -> Option<&str> {
    version
        .as_str()
        .or_else(|| ["prefer", "strictly", "require"].into_iter().find_map(|key| version.get(key)?.as_str()))
}

pub(super) fn lock(text: &str) -> Read {
    let entries = crate::pattern!(r"(?m)^([\w.-]+:[\w.-]+):([^=\n]+)=").captures_iter(text);
    Ok(Manifest::lock(entries.map(|found| Locked::new(&found[1], &found[2]))))
}
