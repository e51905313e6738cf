//! The manifests of Python.

use toml::Value;

use super::reading::{Places, Read, strings, without_comments};
use crate::lines::Lines;
use crate::manifest::{self, Unreadable};
use crate::packages::{Locked, Manifest, Need, Requirement};

/// The package that a line such as `Django>=4.2` names. Options, paths and comments name none.
fn requirement(line: &str, need: Need, number: u32) -> Option<Requirement> {
    let found =
        crate::pattern!(r"^\s*(\w[\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:\(?([<>=!~][^;#\\)]*)|[;#@\\]|$)").captures(line)?;
    let version = found.get(2).and_then(|version| version.as_str().split(" --").next()).unwrap_or_default();
    let version = version.strip_prefix("==").filter(|exact| !exact.contains(',')).unwrap_or(version);
    Some(Requirement::new(&found[1], version, need, number).in_folder(line.contains("file:").then_some("")))
}

/// The values at a dotted path, in which `*` is any key. A list stands for its items.
pub(crate) fn values_at<'v>(root: &'v Value, path: &str) -> Vec<&'v Value> {
    let step = |values: Vec<&'v Value>, key: &str| {
        let entries = values.into_iter().filter_map(Value::as_table).flatten();
        entries.filter(|(name, _)| key == "*" || *name == key).map(|(_, value)| value).collect()
    };
    let values = path.split('.').fold(vec![root], step).into_iter();
    values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)).collect()
}

/// The packages at some paths, each of which holds lines or a table of names and versions.
fn required_in(text: &str, root: &Value, paths: &[(&str, Need)]) -> Vec<Requirement> {
    let (places, mut requires) = (Places::of(text), Vec::new());
    for &(path, need) in paths {
        let first = requires.len();
        for value in values_at(root, path) {
            requires.extend(value.as_str().and_then(|line| requirement(line, need, 0)));
            let table = value.as_table().into_iter().flatten();
            for (name, source) in table.filter(|(name, _)| !matches!(name.as_str(), "python" | "include-group")) {
                let version = source.get("version").unwrap_or(source).as_str().unwrap_or_default();
                let required = Requirement::new(name, version.trim_start_matches("=="), need, 0);
                requires.push(required.in_folder(source.get("path").and_then(Value::as_str)));
            }
        }
        let section = path.rsplit('.').find(|key| *key != "*").unwrap_or(path);
        requires[first..].iter_mut().for_each(|it| it.line = places.line(section, &it.package));
    }
    requires
}

pub(crate) fn pyproject(text: &str) -> Read {
    const PATHS: &[(&str, Need)] = &[
        ("project.dependencies", Need::Runtime),
        ("tool.poetry.dependencies", Need::Runtime),
        ("project.optional-dependencies.*", Need::Development),
        ("dependency-groups.*", Need::Development),
        ("tool.uv.dev-dependencies", Need::Development),
        ("tool.poetry.dev-dependencies", Need::Development),
        ("tool.poetry.group.*.dependencies", Need::Development),
    ];
    let root = manifest::toml(text)?;
    let first = |path: &str| values_at(&root, path).first().copied();
    let name = first("project.name").or(first("tool.poetry.name")).and_then(Value::as_str);
    let mut requires = required_in(text, &root, PATHS);
    for required in &mut requires {
        if let Some(source) = first("tool.uv.sources").and_then(|sources| sources.get(&required.package)) {
            let folder = source.get("path").and_then(Value::as_str).or(source.get("workspace").map(|_| ""));
            required.folder = folder.map(str::to_owned);
        }
    }
    let scripts =
        ["project.scripts", "tool.poetry.scripts"].into_iter().filter_map(|path| first(path)?.as_table()).flatten();
    let entries =
        Vec::from_iter(scripts.filter_map(|(name, target)| Some(format!("command {name} = {}", target.as_str()?))));
    Ok(Manifest {
        is_project: name.is_some(),
        is_program: !entries.is_empty(),
        entries,
        ..Manifest::project(name, requires)
    })
}

pub(crate) fn pipfile(text: &str) -> Read {
    let paths = [("packages", Need::Runtime), ("dev-packages", Need::Development)];
    Ok(Manifest::project(None, required_in(text, &manifest::toml(text)?, &paths)))
}

pub(crate) fn requirements(text: &str) -> Read {
    let requires = (1..).zip(text.lines()).filter_map(|(number, line)| requirement(line, Need::Runtime, number));
    Ok(Manifest::project(None, requires.collect()))
}

pub(crate) fn setup_cfg(text: &str) -> Read {
    let (mut setup, mut section, mut key) = (Manifest::default(), "", "");
    for (number, line) in (1..).zip(text.lines()) {
        let mut value = line.trim();
        if value.is_empty() || value.starts_with(['#', ';']) {
            continue;
        } else if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            (section, key) = (name, "");
            continue;
        } else if !line.starts_with(char::is_whitespace) {
            let problem = || Unreadable::new(number as usize, "it is neither a section nor a setting");
            (key, value) = line.split_once(['=', ':']).ok_or_else(problem)?;
        }
        match (section, key.trim()) {
            ("metadata", "name") => (setup.name, setup.is_project) = (Some(value.trim().to_owned()), true),
            ("options", "install_requires") => setup.requires.extend(requirement(value, Need::Runtime, number)),
            ("options", "tests_require") | ("options.extras_require", _) => {
                setup.requires.extend(requirement(value, Need::Development, number))
            }
            _ => {}
        }
    }
    Ok(setup)
}

/// It is a program, so only the lists that are written out are seen.
pub(super) fn setup_py(text: &str) -> Read {
    let (code, mut requires) = (without_comments("python", text), Vec::new());
    let lines = Lines::of(&code);
    for found in crate::pattern!(r#"(?i)(\w*require\w*)\s*=\s*\[(?:"[^"]*"|'[^']*'|[^\]"'])*"#).captures_iter(&code) {
        let (list, is_test) = (found.get_match(), found[1].to_lowercase().contains("test"));
        let need = if is_test { Need::Development } else { Need::Runtime };
        let listed = strings(list.as_str()).map(|(span, line)| (lines.at(list.start() as u32 + span.start), line));
        requires.extend(listed.filter_map(|(number, line)| requirement(line, need, number)));
    }
    let name = crate::pattern!(r#"(?s)\bsetup\(.*?\bname\s*=\s*["']([\w.-]+)"#).captures(&code);
    Ok(Manifest { is_project: name.is_some(), ..Manifest::project(name.as_ref().map(|found| &found[1]), requires) })
}

pub(super) fn pipfile_lock(text: &str) -> Read {
    let lock = manifest::json(text, &["default", "develop"])?;
    let packages = ["default", "develop"].into_iter().filter_map(|key| lock[key].as_object()).flatten();
    Ok(Manifest::lock(
        packages.filter_map(|(name, it)| Some(Locked::new(name, it["version"].as_str()?.trim_start_matches('=')))),
    ))
}
