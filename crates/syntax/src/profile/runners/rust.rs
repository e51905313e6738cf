//! `cargo test`.

use crate::profile::command::argument;
use crate::profile::modules::stem;
use crate::profile::testing::has_any;
use crate::profile::{Command, Project, Test, TestFile};

/// These make several tests of one function, with longer names.
const MULTIPLIERS: [&str; 6] =
    ["#[rstest", "#[test_case", "#[test_matrix", "#[parameterized", "#[apply", "macro_rules!"];

pub(crate) fn command(project: &dyn Project, file: &TestFile) -> Option<Command> {
    let (folder, manifest) = project.above(file.path, "Cargo.toml").next()?;
    let mut command = Command::new("", "cargo test");
    if !folder.is_empty() {
        command = command.with(["--manifest-path", &argument(&format!("{folder}Cargo.toml"))]);
    }
    let tests = file.few(|test| test.is_marked);
    let within = |test: &Test| snapdex_model::qualify(test.container, test.name).replace('.', "::");
    let Some((target, modules)) = place_of(project, folder, &manifest, file.path) else {
        // A name selects the tests whose paths hold it.
        return Some(tests.map_or(command.clone(), |tests| command.with(["--"]).selecting(tests.iter().map(within))));
    };
    command = command.with(target);
    let is_exact = !has_any(&project.text(file.path)?, &MULTIPLIERS);
    Some(match tests {
        Some(tests) => {
            let names = tests.iter().map(|test| format!("{modules}{}", within(test)));
            command.with(["--"]).with(is_exact.then_some("--exact")).selecting(names)
        }
        None if modules.is_empty() => command,
        None => command.with(["--"]).selecting([modules]),
    })
}

/// The options that select the target which builds a file, and the path of its module there, as in `cart::tax::`.
/// `None` unless the package has the usual layout.
fn place_of(project: &dyn Project, folder: &str, manifest: &str, path: &str) -> Option<(Vec<String>, String)> {
    let parts = Vec::from_iter(path[folder.len()..].strip_suffix(".rs")?.split('/'));
    let option = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
    let has_usual_tests = !has_any(manifest, &["[[test]]", "autotests"]);
    let (target, root, modules) = match parts[..] {
        ["tests", name] if has_usual_tests => (option(&["--test", name]), format!("tests/{name}.rs"), &parts[2..]),
        ["tests", name, ..] if has_usual_tests => {
            (option(&["--test", name]), format!("tests/{name}/main.rs"), &parts[2..])
        }
        ["src", "main"] => (option(&["--bins"]), "src/main.rs".to_owned(), &parts[2..]),
        ["src", ..] if project.text(&format!("{folder}src/lib.rs")).is_some() => {
            (option(&["--lib"]), "src/lib.rs".to_owned(), &parts[1..])
        }
        ["src", ..] => (option(&["--bins"]), "src/main.rs".to_owned(), &parts[1..]),
        _ => return None,
    };
    let is_root = path[folder.len()..] == root;
    let modules = if is_root {
        &[][..]
    } else if stem(path) == "mod" {
        &modules[..modules.len() - 1]
    } else {
        modules
    };
    let (mut parent, mut place) =
        (project.text(&format!("{folder}{root}"))?, format!("{folder}{}", root.rsplit_once('/')?.0));
    for module in modules {
        (parent.contains(&format!("mod {module};")) && !parent.contains("#[path")).then_some(())?;
        place = format!("{place}/{module}");
        parent = project.text(&format!("{place}.rs")).or_else(|| project.text(&format!("{place}/mod.rs")))?;
    }
    (is_root || !modules.is_empty()).then(|| (target, modules.iter().flat_map(|module| [module, "::"]).collect()))
}
