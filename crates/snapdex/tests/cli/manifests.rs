//! Package manifests as people save them, and those that can't be read.

use crate::support::Project;

const WORKSPACE: &str = r#"//- /package.json
{"dependencies": {"@acme/mail": "1.0.0"}}
//- /mail/src/main.ts
export function post() {}
//- /app.ts
import { post } from "@acme/mail";
post();
"#;

fn confidence_of_the_call(project: &Project) -> String {
    let calls = project.export("calls");
    calls.iter().find(|call| call["path"] == "app.ts").unwrap()["confidence"].as_str().unwrap().to_owned()
}

#[test]
fn json_is_read_with_any_escape_comment_or_mark() {
    let project = Project::new(WORKSPACE);
    let manifest = r#"/* a comment */ {"name": "\u0040acme\/mail", // another
        "description": "\ud83d\ude80 and half: \ud83d", "main": "gone.ts", "main": "src/main.ts",}"#;
    project.write("mail/package.json", format!("\u{feff}{manifest}"));
    project
        .write("plot.ipynb", r#"{"cells": [{"cell_type": "code", "source": ["def draw(): return '\ud83d\ude80'"]}]}"#);
    assert_eq!(project.json(&["index", "--model", "none"])["warnings"], serde_json::json!([]));
    assert_eq!(confidence_of_the_call(&project), "resolved");
    assert!(project.export("symbols").iter().any(|symbol| symbol["name"] == "draw"));
}

#[test]
fn an_unreadable_manifest_is_reported_and_its_package_is_not_taken_for_anothers() {
    let project = Project::new(WORKSPACE);
    let broken = [
        ("mail/package.json", "{/*\n*/\"name\": \"@acme/mail\"\n\"main\": \"src/main.ts\"}", 3),
        ("tsconfig.json", "[]", 1),
        ("composer.json", "{\n<<<<<<< HEAD\n}", 2),
        ("Cargo.toml", "[package]\nname = shop", 2),
        ("pyproject.toml", "[project", 1),
        ("setup.cfg", "[metadata]\nname", 2),
        ("go.mod", "module shop\nrequire (\n", 2),
        ("pubspec.yaml", "name: shop\nversion: 1: 2\n", 2),
    ];
    broken.iter().for_each(|(path, text, _)| project.write(path, text));
    project.stdout(&["index", "--model", "none"]);
    // A run that parses nothing still says so.
    let (warnings, status) =
        (project.json(&["index", "--model", "none"])["warnings"].to_string(), project.json(&["status"]));
    for (path, _, line) in broken {
        let message = format!("{path} can't be read (line {line}: ");
        assert!(warnings.contains(&message) && status["notes"].to_string().contains(&message), "{message}\n{warnings}");
    }
    assert_eq!(status["repositories"][0]["incomplete"].as_array().unwrap().len(), broken.len());
    assert_eq!(confidence_of_the_call(&project), "candidate");

    project.write("mail/package.json", r#"{"name": "@acme/mail", "main": "src/main.ts"}"#);
    project.stdout(&["index", "--model", "none"]);
    assert_eq!(confidence_of_the_call(&project), "resolved");
}
