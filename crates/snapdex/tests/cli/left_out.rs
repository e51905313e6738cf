//! What the user, git or the repository keeps out stays out of every answer.

use std::fs;

use serde_json::Value;

use crate::support::Project;

fn indexed_paths(project: &Project, folder: &str) -> String {
    project.stdout(&["index", folder, "--model", "none", "--out", "../snapshot"]);
    let rows = project.stdout(&["export", "files", "--snapshot", "../snapshot"]);
    let path = |row: &str| serde_json::from_str::<Value>(row).unwrap()["path"].as_str().unwrap().to_owned();
    Vec::from_iter(rows.lines().map(path)).join(" ")
}

#[test]
fn untracked_files_obey_the_users_and_the_clones_rules() {
    let project = Project::committed("//- /kept.mine\n//- /.gitignore\n!shared.mine\n");
    project.git(&["worktree", "add", "../linked"]);
    project.git(&["init", "nested"]);
    project.write("../home/git/ignore", "*.mine\n");
    project.write(".git/info/exclude", "local.txt\n");
    project.write("nested/.git/info/exclude", "inner.txt\n");
    for folder in [".", "nested", "../linked"] {
        for name in ["a.mine", "shared.mine", "local.txt", "inner.txt"] {
            project.write(format!("{folder}/{name}"), "text");
        }
    }
    assert_eq!(indexed_paths(&project, "."), ".gitignore inner.txt kept.mine nested/local.txt shared.mine");
    assert_eq!(indexed_paths(&project, "../linked"), ".gitignore inner.txt kept.mine shared.mine");

    project.write("../home/.gitconfig", "[include]\npath = more\n");
    project.write("../home/more", "[core]\nexcludesFile = ~/named\n");
    project.write("../home/named", "inner.*\n");
    assert_eq!(indexed_paths(&project, "../linked"), ".gitignore a.mine kept.mine shared.mine");
}

#[test]
fn excluded_files_are_in_no_diff_review_or_history() {
    let project = Project::committed(
        "//- /snapdex.toml\nexclude = ['*.canary']\n//- /a.py\ndef a(): ...\n//- /canary/b.py\ndef canary(): ...\n\
         //- /canary/moved.py\ndef moved(): ...\n//- /c.canary\ncanary\n",
    );
    project.stdout(&["index", "--model", "none"]);
    assert!(project.stdout(&["git", "log", "canary/b.py"]).contains("Start"));
    project.write(".snapdexignore", "/can[a]ry/\n");
    project.git(&["mv", "canary/moved.py", "moved.py"]);
    project.write("canary/b.py", "def canary(x): ...\n");
    project.commit("Ada", "Move");
    project.stdout(&["index", "--model", "none"]);
    project.write("canary/new.py", "canary = 1\n");
    project.write("c.canary", "canary again\n");

    let head = project.git(&["rev-parse", "HEAD"]);
    let first = project.git(&["rev-parse", "HEAD~"]);
    for line in
        ["git status", "git diff", "git diff --range HEAD", "review", "review --range HEAD", "git cochange a.py"]
            .map(str::to_owned)
            .into_iter()
            .chain([head, first].map(|commit| format!("git log {commit}")))
    {
        let answer = project.stdout(&Vec::from_iter(line.split_whitespace()));
        assert!(!answer.contains("canary"), "{line}: {answer}");
    }
    assert!(project.stdout(&["git", "diff", "--range", "HEAD"]).contains("moved.py  added"));

    project.stdout(&["index", "--model", "none", "--out", "../snapshot"]);
    fs::write(project.beside("change.diff"), project.git(&["diff", "HEAD~", "--", "canary/b.py", "c.canary"])).unwrap();
    let answer =
        project.stdout(&["review", "--diff", "../change.diff", "--snapshot", "../snapshot", "--fail-on", "low"]);
    assert!(answer.starts_with("no changes"), "{answer}");
}

#[test]
fn the_text_of_an_encrypted_file_is_neither_stored_nor_shown() {
    let project =
        Project::committed("//- /.gitattributes\nprivate/** filter=git-crypt\n//- /private/a.py\ncanary = 1\n");
    assert_eq!(project.json(&["index", "--model", "none"])["skipped"][0]["reason"], "encrypted");
    project.write("private/a.py", "canary = 2\n");
    project.write("private/b.py", "canary = 3\n");
    for command in [&["git", "diff"][..], &["review"]] {
        let answer = project.stdout(command);
        assert!(answer.matches("git stores it encrypted").count() == 2 && !answer.contains("canary"), "{answer}");
    }
}

#[test]
fn a_committed_environment_file_keeps_its_keys_and_loses_its_values() {
    let project = Project::committed(
        "//- /.env.production\nSHOP_URL=https://canary.example.com\nDEBUG=0\nPORT=8080\n//- /.env.ts\nexport function load() {}\n",
    );
    project.write(".env", "LOCAL_ONLY=canary\n");
    assert_eq!(indexed_paths(&project, "."), ".env.production .env.ts");
    project.stdout(&["index", "--model", "none"]);
    let read = &project.json(&["read", ".env.production"])["results"][0];
    assert_eq!(read["text"], "SHOP_URL=REDACTEDXXXXXXXXXXXXXXXXXX\nDEBUG=*\nPORT=REDA\n");
    assert_ne!(project.export("files")[0]["sha256"], read["sha256"], "the snapshot has no digest to test guesses with");
    assert_eq!(project.export("symbols")[0]["name"], "load");

    project.edit(".env.production", "PORT", "LISTEN");
    fs::write(project.beside("change.diff"), project.git(&["diff"])).unwrap();
    project.stdout(&["review", "--diff", "../change.diff", "--snapshot", "../snapshot", "--fail-on", "high"]);
}
