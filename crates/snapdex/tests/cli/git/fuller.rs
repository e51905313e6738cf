//! `blame` and `log` past the ends of a snapshot's history.

use std::fs;

use super::{shop, token, transcript};
use crate::support::Project;

#[test]
fn a_short_or_an_old_history_gives_the_answers_of_a_whole_one() {
    let project = shop();
    project.git(&["checkout", "-b", "side"]);
    project.write("shop/tax.py", "RATE = 3\n");
    project.commit("Cy", &format!("Tax with {} for cy@example.com", token()));
    project.git(&["checkout", "main"]);
    project.git(&["merge", "--no-ff", "side", "-m", "Take the tax"]);
    project.write("shop/cart.py", format!("import tax\n{}", project.read("shop/cart.py")));
    let rounding = format!("git log {}", project.git(&["rev-parse", "--short=8", "HEAD~3"]).trim());
    let questions = [
        "git blame shop/cart.py",
        "git blame shop/tax.py",
        "git log shop/cart.py",
        "git log total",
        "git log",
        &rounding,
    ];
    let folder = || project.json(&["git", "log", "shop"])["results"].clone();
    let behind = (transcript(&project, &questions), folder());
    project.stdout(&["index"]);
    let whole = (transcript(&project, &questions), folder());
    assert!(whole.0.contains("[moved from cart.py]") && whole.0.contains("REDACTED"), "{}", whole.0);
    assert_eq!(behind, whole);
    project.stdout(&["index", "--history", "0"]);
    assert!(questions.iter().all(|question| project.run(&Vec::from_iter(question.split(' '))).code == 2));
    for window in ["1", "3"] {
        project.stdout(&["index", "--history", window]);
        // The snapshot alone can answer for the newest file, and then says how short its history is.
        let answers = transcript(&project, &questions);
        let lines = answers.split_inclusive('\n').filter(|line| !line.starts_with("note: The history holds only"));
        assert_eq!((String::from_iter(lines), folder()), whole, "{window}");
    }
    let side = project.stdout(&["git", "log", project.git(&["rev-parse", "side"]).trim()]);
    assert!(side.contains("Cy: Tax with ghp_REDACTED") && !side.contains("example.com"), "{side}");

    fs::remove_dir_all(project.root().join(".git")).unwrap();
    assert!(project.stdout(&["git", "blame", "shop/cart.py"]).contains("[older than the history]"));
}

#[test]
fn pages_go_on_into_the_checkout() {
    let project = shop();
    project.stdout(&["index", "--history", "2"]);
    let ask = ["git", "log", "shop/cart.py", "--limit", "1"];
    let (mut subjects, mut page) = (Vec::new(), project.json(&ask));
    assert_eq!(page["window"]["end"], "window");
    loop {
        subjects.push(page["results"][0]["subject"].as_str().unwrap()[..4].to_owned());
        let Some(cursor) = page["cursor"].as_str() else { break };
        page = project.json(&[&ask[..], &["--cursor", cursor]].concat());
    }
    assert_eq!(subjects, ["Coun", "Move", "Roun", "Add "]);
}

#[test]
fn the_checkout_tells_nothing_of_excluded_files_other_folders_or_other_branches() {
    let project = Project::committed("//- /app/hidden/a.py\nA = 1\n//- /app/.snapdexignore\nhidden/\n");
    project.git(&["mv", "app/hidden/a.py", "app/a.py"]);
    project.commit("Ann", "Publish");
    project.write("other/b.py", "B = 1\n");
    project.commit("Ann", "Elsewhere");
    project.git(&["checkout", "-b", "draft"]);
    project.write("app/a.py", "A = 2\n");
    project.commit("Ann", "Draft");
    project.git(&["checkout", "main"]);
    project.stdout(&["index", "app", "--history", "1"]);
    let log = |target: &str| project.run(&["git", "log", target, "--worktree", "app"]);
    let answers = log("a.py").stdout + &log("").stdout;
    assert!(answers.contains("Publish") && !answers.contains("hidden") && !answers.contains("Elsewhere"), "{answers}");
    for name in ["main", "draft"] {
        assert_eq!(log(project.git(&["rev-parse", name]).trim()).code, 2, "{name}");
    }
}
