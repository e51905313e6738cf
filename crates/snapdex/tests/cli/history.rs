//! The history in a snapshot: it agrees with git, however it was built, and says where it ends.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Project, Run, contents};

/// Each line's commit, or else its origin.
fn blame(project: &Project, path: &str, source: &[&str]) -> Vec<String> {
    let answer = project.json(&[&["git", "blame", path], source].concat());
    let lines = answer["results"].as_array().unwrap().iter().flat_map(|run| {
        let origin = run["commit"].as_str().or(run["origin"].as_str()).unwrap();
        run["text"].as_str().unwrap().lines().map(move |_| origin.to_owned())
    });
    lines.collect()
}

fn history(summary: &Value) -> &Value {
    &summary["repositories"][0]["history"]
}

fn id_of(project: &Project, revision: &str) -> String {
    project.git(&["rev-parse", revision]).trim().to_owned()
}

/// Commit `n` adds line `n` to `lib/a.txt`.
fn growing(commits: usize) -> Project {
    let project = Project::new("");
    for count in 1..=commits {
        project.write("lib/a.txt", (1..=count).map(|line| format!("line {line}\n")).collect::<String>());
        project.commit("Ann", &format!("Add line {count}"));
    }
    project
}

fn edit_at_random(project: &Project, files: &mut Vec<(String, Vec<String>)>, random: &mut fastrand::Rng) {
    let name = format!("{}{}.txt", random.choice(["a", "dé jà", "src/b"]).unwrap(), random.u32(..));
    let chosen = random.usize(..files.len().max(1));
    match random.u8(..10) {
        _ if files.len() < 3 => files.push((name, (0..20).map(|_| format!("{}\n", random.u64(..))).collect())),
        0 => fs::remove_file(project.root().join(files.remove(chosen).0)).unwrap(),
        1 | 2 => fs::remove_file(project.root().join(std::mem::replace(&mut files[chosen].0, name))).unwrap(),
        _ => {
            let lines = &mut files[chosen].1;
            let start = random.usize(..=lines.len());
            let end = lines.len().min(start + random.usize(..3));
            lines.splice(start..end, (0..random.usize(..4)).map(|_| format!("@@ -{} +1 @@\r\n", random.u8(..9))));
        }
    }
    files.iter().for_each(|(path, lines)| project.write(path, lines.concat()));
}

#[test]
fn an_extended_history_agrees_with_a_full_one_and_with_git() {
    const WINDOW: usize = 12;
    let (project, mut files, mut random) = (Project::new(""), Vec::new(), fastrand::Rng::with_seed(3));
    let (index, mut extended) = (["index", "--model", "none", "--history", "12"], 0);
    for step in 0..32 {
        (0..3).for_each(|_| edit_at_random(&project, &mut files, &mut random));
        project.commit("Ann", &format!("Step {step}"));
        let summary = project.json(&index);
        extended += usize::from(history(&summary)["parts"].as_array().unwrap().len() == 2);
        if step % 4 != 3 {
            continue;
        }
        assert_eq!(project.json(&[&index[..], &["--out", "../full"]].concat())["id"], summary["id"]);
        let window = project.git(&["rev-list", &format!("-{WINDOW}"), "HEAD"]);
        let alone = ["--snapshot", summary["path"].as_str().unwrap()];
        for (path, _) in &files {
            let by_git = project.git(&["blame", "--first-parent", "--root", "-l", "-s", path]);
            let ids =
                by_git.lines().map(|line| if window.contains(&line[..40]) { &line[..40] } else { "before_window" });
            assert_eq!(blame(&project, path, &alone), ids.collect::<Vec<_>>(), "step {step}, {path}");
            let all_ids = Vec::from_iter(by_git.lines().map(|line| &line[..40]));
            assert_eq!(blame(&project, path, &[]), all_ids, "with the checkout: step {step}, {path}");
            for mode in ["blame", "log", "cochange"] {
                let full = project.json(&["git", mode, path, "--snapshot", "../full"]);
                assert_eq!(
                    project.json(&["git", mode, path, alone[0], alone[1]])["results"],
                    full["results"],
                    "step {step}, {mode} {path}"
                );
            }
        }
    }
    assert!((20..32).contains(&extended), "{extended}");
}

#[test]
fn a_merge_counts_as_the_change_that_it_brought() {
    let project = growing(1);
    project.git(&["checkout", "-b", "side"]);
    project.write("lib/a.txt", "line 1\nside\n");
    project.commit("Bob", "On the side");
    project.git(&["checkout", "main"]);
    project.git(&["merge", "--no-ff", "side", "-m", "Merge the side"]);
    assert_eq!(history(&project.json(&["index"]))["commits"], 2);
    assert_eq!(blame(&project, "lib/a.txt", &[]), [id_of(&project, "HEAD~1"), id_of(&project, "HEAD")]);
}

#[test]
fn an_unchanged_head_needs_no_git_and_the_window_is_in_the_id() {
    let project = growing(2);
    let first = project.json(&["index"]);
    let without_git = |arguments: &[&str]| {
        let run = Run::of(project.command(&[&["index", "--json"], arguments].concat()).env("PATH", ""));
        (serde_json::from_str::<Value>(&run.stdout).unwrap(), run.stderr)
    };
    project.write("new.txt", "new\n");
    assert_eq!(history(&without_git(&[]).0), history(&first));
    let (summary, warning) = without_git(&["--full"]);
    assert!(history(&summary).is_null() && warning.contains("has no history"), "{warning}");
    let ids = ["0", "1", "2"].map(|window| project.json(&["index", "--history", window])["id"].clone());
    assert!(ids[0] != ids[1] && ids[1] != ids[2]);
}

#[test]
fn a_shallow_clone_is_marked_until_it_is_deepened() {
    let project = growing(3);
    project.git(&["clone", "--depth=2", "--no-local", ".", "../clone"]);
    let summary = project.json(&["index", "../clone"]);
    assert_eq!((&history(&summary)["end"], &history(&summary)["commits"]), (&json!("shallow"), &json!(1)));
    assert_eq!(
        blame(&project, "lib/a.txt", &["--worktree", "../clone"]),
        ["shallow", "shallow", &id_of(&project, "HEAD")]
    );
    project.git(&["-C", "../clone", "fetch", "--unshallow"]);
    assert_eq!(history(&project.json(&["index", "../clone"]))["end"], "root");
}

#[test]
fn a_partial_clone_has_a_log_and_fetches_nothing() {
    let project = growing(3);
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    project.git(&["clone", "--filter=blob:none", "--no-local", ".", "../clone"]);
    let before = contents(&project.beside("clone/.git"));
    assert_eq!(history(&project.json(&["index", "../clone"]))["has_lines"], false);
    assert_eq!(project.json(&["git", "log", "lib/a.txt", "--worktree", "../clone"])["commits"], 3);
    assert!(project.error(&["git", "blame", "lib/a.txt", "--worktree", "../clone"]).contains("partial clone"));
    assert!(contents(&project.beside("clone/.git")) == before);
}

#[test]
fn a_subfolder_keeps_only_its_own_commits() {
    let project = growing(2);
    project.write("private.txt", "plans\n");
    project.write(".gitignore", "ignored\n");
    project.commit("Bob", "Plan the takeover");
    project.stdout(&["index", "lib", "--out", "../lib"]);
    assert_eq!(
        blame(&project, "a.txt", &["--snapshot", "../lib"]),
        [id_of(&project, "HEAD~2"), id_of(&project, "HEAD~1")]
    );
    assert_eq!(project.json(&["git", "log", "--snapshot", "../lib"])["results"].as_array().unwrap().len(), 2);
    assert!(!holds(&project, "lib", "takeover") && holds(&project, "lib", "Add line"));

    project.write("lib/a.txt", "edited\n");
    project.write("private.txt", "more plans\n");
    for mode in ["status", "diff"] {
        let files = &project.json(&["git", mode, "--snapshot", "../lib", "--worktree", "lib"])["results"];
        assert_eq!((files.as_array().unwrap().len(), &files[0]["path"]), (1, &json!("a.txt")));
    }
    project.write("ignored/b.txt", "b\n");
    assert!(history(&project.json(&["index", "ignored"])).is_null());
}

#[test]
fn lines_that_were_indexed_before_their_commit_are_not_given_to_another() {
    let project = growing(2);
    project.write("lib/a.txt", "new\nline 1\nline 2\n");
    project.write("untracked.txt", "new\n");
    project.stdout(&["index", "--out", "../dirty"]);
    let expected = ["uncommitted".to_owned(), id_of(&project, "HEAD~1"), id_of(&project, "HEAD")];
    assert_eq!(blame(&project, "lib/a.txt", &["--snapshot", "../dirty", "--worktree", "."]), expected);
    assert_eq!(blame(&project, "untracked.txt", &["--snapshot", "../dirty"]), ["uncommitted"]);
    assert!(project.error(&["git", "blame", "lib/a.txt", "--snapshot", "../dirty"]).contains("indexed with edits"));
}

#[test]
fn addresses_are_kept_only_on_request_and_a_new_mailmap_applies_to_old_commits() {
    let project = growing(1);
    project.commit("Bob", "Thank cy@example.com");
    project.stdout(&["index", "--out", "../plain"]);
    project.stdout(&["index", "--history-emails", "--base", "../plain", "--out", "../emails"]);
    assert!(!holds(&project, "plain", "@example.com"));
    assert!(holds(&project, "emails", "bob@example.com") && holds(&project, "emails", "cy@example.com"));

    project.write(".mailmap", "Anna <ann@example.com>\n");
    project.commit("Bob", "Spell the name");
    project.stdout(&["index", "--base", "../plain", "--out", "../mapped"]);
    assert_eq!(project.json(&["git", "owners", "lib", "--snapshot", "../mapped"])["results"][0]["author"], "Anna");
}

/// Whether any file of the snapshot beside the repository has this text.
fn holds(project: &Project, snapshot: &str, text: &str) -> bool {
    contents(&project.beside(snapshot)).iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text))
}
