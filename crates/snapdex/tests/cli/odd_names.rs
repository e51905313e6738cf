//! A name stays text, whatever it holds.
#![cfg(unix)]

use crate::support::{Project, Run};

/// A name that tries to add a line, clear the screen and move the cursor.
const ODD: &str = "a\nFAKE\r\n  FAKE\x1b[2J\t\u{2028}z";

#[track_caller]
fn assert_text(what: &str, run: &Run) {
    let output = format!("{}{}", run.stdout, run.stderr);
    // A tab follows the number of a quoted line.
    let is_raw = |character: char| (character.is_control() && !"\n\t".contains(character)) || character == '\u{2028}';
    assert!(!output.contains("[2J\t"), "{what}: {output}");
    assert!(
        !output.contains(is_raw) && !output.lines().any(|line| line.trim_start().starts_with("FAKE")),
        "{what}: {output}"
    );
    assert!(output.contains(r"a\nFAKE"), "{what} does not show the name: {output}");
}

#[track_caller]
fn run_next(project: &Project, arguments: &[&str]) -> String {
    let answer = project.stdout(arguments);
    let words = shlex::split(answer.split_once("next: snapdex ").unwrap_or_else(|| panic!("{answer}")).1).unwrap();
    project.stdout(&Vec::from_iter(words.iter().map(String::as_str)))
}

#[test]
fn a_next_command_runs_for_a_path_that_starts_with_a_dash() {
    let project = Project::committed("//- /-x/it's.py\ndef f(): pass\n//- /--json\nplain\n");
    project.stdout(&["index", "--model", "none"]);
    assert!(run_next(&project, &["graph", "definition", "f"]).contains("def f"));
    assert!(run_next(&project, &["overview", "./--json"]).contains("plain"));
    assert!(run_next(&project, &["init", "--", "-x"]).contains("Indexed"));
}

#[test]
fn a_files_name_makes_no_line_of_its_own() {
    let project = Project::committed("//- /keep.py\n");
    project.write(format!("{ODD}.bin"), [0, 1, 2, 0, 0, 0, 255]);
    project.write(format!("{ODD}/index.scip"), [255; 9]);
    project.write(format!("{ODD}/package.json"), "{");
    project.write(format!("{ODD}/code.py"), "def f(): pass\ndef g(): f()\ndef broken(:\n");
    for line in [
        "index --model none",
        "status --all",
        "overview",
        "search def --mode text",
        "graph definition f",
        "graph callers f",
        "read f",
        "context f",
        "git status",
        "review",
        "preflight delete f",
        "preflight rename f --new-name h",
        "health dead",
    ] {
        assert_text(line, &project.run(&Vec::from_iter(line.split(' '))));
    }
    assert!(run_next(&project, &["graph", "definition", "f"]).contains("def f"));
    for [tool, ending] in [["overview", ""], ["read", ""], ["read", ".bin"], ["read", "/absent.py"]] {
        assert_text(tool, &project.run(&[tool, &format!("{ODD}{ending}")]));
    }
    project.write(format!("{ODD}/.snapdexignore"), "[\n");
    assert_text("an error", &project.run(&["index"]));
    assert_text("a note", &project.run(&["read", "keep.py"]));
}

#[test]
fn a_folders_name_makes_no_line_of_its_own() {
    let project = Project::new("");
    project.write(format!("{ODD}/a.py"), "def f(): pass\n");
    let run = |line: &str| {
        let mut command = project.command(&Vec::from_iter(line.split(' ')));
        assert_text(line, &Run::of(command.current_dir(project.root().join(ODD))));
    };
    ["status", "index --model none", "status", "list", "doctor", "setup gemini", "index --out out"]
        .into_iter()
        .for_each(run);
    project.write(format!("{ODD}/out/{ODD}"), "");
    ["verify out", "index --out out"].into_iter().for_each(run);
}
