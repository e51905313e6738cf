//! A running server outlives what happens to its snapshot and its checkout, and sees what a new command would.
#![cfg(unix)]

use std::fs;

use serde_json::json;

use crate::support::{CART, Client, Project, copy_folder, files_under};

fn read(client: &mut Client, target: &str) -> String {
    client.call("read", json!({"target": target}))["content"][0]["text"].as_str().unwrap().to_owned()
}

fn defines(client: &mut Client, function: &str) -> bool {
    read(client, function).contains(&format!("def {function}("))
}

#[test]
fn a_snapshot_that_is_cut_short_or_overwritten_gives_an_error_until_it_is_whole() {
    let project = Project::new(CART);
    project.stdout(&["index", "--model", "none", "--out", "../first"]);
    let (first, served) = (project.beside("first"), project.beside("served"));
    copy_folder(&first, &served);
    let mut client = project.connect(&["--snapshot", "../served"]);
    for (keeps_size, complaint) in [(false, "snapdex index"), (true, "checksum")] {
        assert!(defines(&mut client, "charge"));
        for file in files_under(&served.join("layers")).iter().map(|file| served.join("layers").join(file)) {
            let size = if keeps_size { file.metadata().unwrap().len() } else { 0 };
            fs::write(&file, "x".repeat(size as usize)).unwrap();
        }
        assert!(read(&mut client, "charge").contains(complaint));
        copy_folder(&first.join("layers"), &served.join("layers"));
    }
    assert!(defines(&mut client, "charge"));

    project.write("refund.py", "def refund(): pass\n");
    project.stdout(&["index", "--model", "none", "--out", "../second"]);
    copy_folder(&project.beside("second"), &served);
    assert!(defines(&mut client, "refund"));
}

#[test]
fn a_checkout_that_is_cloned_again_is_followed() {
    for flags in [&[][..], &["--worktree", "."], &["--snapshot", "../snapshot", "--worktree", "."]] {
        let project = Project::committed(CART);
        project.stdout(&["index", "--model", "none"]);
        project.stdout(&["index", "--model", "none", "--out", "../snapshot"]);
        copy_folder(&project.root(), &project.beside("spare"));
        let mut client = project.connect(flags);
        assert!(defines(&mut client, "charge"));

        fs::remove_dir_all(project.root()).unwrap();
        let meanwhile = read(&mut client, "charge");
        assert!(!meanwhile.contains("fresh") && meanwhile.contains("folder"), "{meanwhile}");
        for (function, old) in [("refund", "first"), ("void", "second")] {
            copy_folder(&project.beside("spare"), &project.root());
            project.write("new.py", format!("def {function}(): pass\n"));
            assert!(defines(&mut client, function), "{flags:?}");
            fs::rename(project.root(), project.beside(old)).unwrap();
        }
    }
}

#[test]
fn a_folder_above_the_worktree_may_be_replaced() {
    let project = Project::new("//- /a/b/c/one.py\ndef one(): pass\n");
    project.stdout(&["index", "--model", "none", "a/b/c"]);
    let mut client = project.connect(&["--worktree", "a/b/c"]);
    assert!(defines(&mut client, "one"));
    fs::rename(project.root().join("a"), project.beside("old")).unwrap();
    project.write("a/b/c/two.py", "def two(): pass\n");
    assert!(defines(&mut client, "two") && !defines(&mut client, "one"));
}

#[test]
fn rules_from_outside_the_worktree_are_followed() {
    let project = Project::committed("//- /services/pay/kept.py\n");
    project.write("services/pay/private.py", "def private(): pass\n");
    project.stdout(&["index", "--model", "none", "services/pay"]);
    let mut client = project.connect(&["--worktree", "services/pay"]);
    for rules in [".gitignore", "services/.gitignore", ".git/info/exclude", "../home/git/ignore"] {
        assert!(defines(&mut client, "private"), "{rules}");
        project.write(rules, "private.py\n");
        assert!(!defines(&mut client, "private"), "{rules}");
        project.write(rules, "");
    }
    project.write("../elsewhere", "private.py\n");
    assert!(defines(&mut client, "private"));
    project.write("../home/.gitconfig", format!("[core]\nexcludesFile = {}\n", project.beside("elsewhere").display()));
    assert!(!defines(&mut client, "private"));
    fs::remove_file(project.beside("elsewhere")).unwrap();
    assert!(defines(&mut client, "private"));
}

#[test]
fn a_file_that_a_nested_repository_starts_to_track_is_seen() {
    let project = Project::committed(CART);
    project.git(&["init", "inner"]);
    project.write("inner/.gitignore", "made.py\n");
    project.write("inner/made.py", "def made(): pass\n");
    project.stdout(&["index", "--model", "none"]);
    let mut client = project.connect(&[]);
    assert!(!defines(&mut client, "made"));
    project.git(&["-C", "inner", "add", "-f", "made.py"]);
    assert!(defines(&mut client, "made"));
    project.git(&["-C", "inner", "rm", "--cached", "made.py"]);
    assert!(!defines(&mut client, "made"));
}

#[test]
fn a_write_through_a_hard_link_is_seen_whenever_the_link_was_made() {
    let project = Project::indexed("//- /early.py\n//- /late.py\n");
    let link = |name: &str| fs::hard_link(project.root().join(format!("{name}.py")), project.beside(name)).unwrap();
    link("early");
    let mut client = project.connect(&[]);
    assert!(!defines(&mut client, "early"));
    project.write("new.py", "");
    assert!(!defines(&mut client, "new") && !defines(&mut client, "late"));
    ["late", "new"].into_iter().for_each(link);
    for name in ["early", "late", "new"] {
        fs::write(project.beside(name), format!("def {name}(): pass\n")).unwrap();
        assert!(defines(&mut client, name), "{name}");
    }
}

#[test]
fn an_edit_to_the_workspace_file_is_followed() {
    let project = Project::new("//- /one/a.py\ndef a(): pass\n//- /two/b.py\n");
    let members = "[[repositories]]\npath = 'one'\n[[repositories]]\npath = 'two'\n";
    project.write("all.toml", members);
    project.stdout(&["index", "--model", "none", "--workspace", "all.toml"]);
    let mut client = project.connect(&[]);
    assert!(defines(&mut client, "a"));
    project.write("all.toml", format!("exclude = ['a.py']\n{members}"));
    assert!(!defines(&mut client, "a"));
}
