//! `ready`, `low` and dead are said on evidence, and of all that is plainly unused.

mod agreement;
mod changes;
mod graph;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Project;

/// Parts of several applications. A comment says of each definition whether it is used.
const APPLICATION: &str = include_str!("application.txt");

/// An answer as JSON, whether or not it is a failed check.
fn ask(project: &Project, arguments: &[&str]) -> Value {
    let run = project.run(&[arguments, &["--json"]].concat());
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{arguments:?}: {run:#?}"))
}

fn place(row: &Value) -> String {
    format!("{}:{}", row["path"].as_str().unwrap(), row["line"])
}

/// The places of the results that pass a test.
fn places(answer: &Value, keeps: impl Fn(&Value) -> bool) -> BTreeSet<String> {
    answer["results"].as_array().unwrap().iter().filter(|row| keeps(row)).map(place).collect()
}

fn surely_dead(answer: &Value) -> BTreeSet<String> {
    places(answer, |row| row["confidence"] != "low")
}

/// The definitions of a fixture that are not judged as their comments say.
fn wrong_verdicts(project: &Project, fixture: &str) -> Vec<String> {
    let (dead, mut wrong) = (surely_dead(&ask(project, &["health", "dead"])), Vec::new());
    for (path, text) in fixture.split("//- /").filter_map(|file| file.split_once('\n')) {
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.ends_with("used")) {
            let (place, is_unused) = (format!("{path}:{number}"), line.ends_with("unused"));
            let answer = ask(project, &["preflight", "delete", &place]);
            if (answer["verdict"] == "ready", dead.contains(&place)) != (is_unused, is_unused) {
                wrong.push(format!("{place}, dead {}: {}", dead.contains(&place), answer["reasons"]));
            }
        }
    }
    wrong
}

#[test]
fn only_what_is_unused_is_ready_and_dead() {
    assert_eq!(wrong_verdicts(&Project::indexed(APPLICATION), APPLICATION), [""; 0]);
}

#[test]
fn a_file_is_ready_only_if_nothing_loads_it() {
    let project = Project::indexed(APPLICATION);
    for (path, evidence) in [
        ("shop/cart/routes.py", "shop/urls.py:2"),
        ("shop/options.py", "deploy.ini:1"),
        ("shop/providers/mail.py", "shop/load.py:2  load_provider [loads its folder]"),
        ("shop/migrations/0001_start.py", "a Django migration"),
        ("shop/management/commands/tidy.py", "a Django command"),
        ("shop/cart/__init__.py", "makes its folder a package"),
        ("templates/cart/summary.html", "shop/models.py:15"),
        ("app/views/carts/show.html.erb", "Rails loads"),
        ("app/models/basket_line.rb", "app/models/member.rb:2"),
        ("java/Shelf.java", "the language uses it"),
        ("net/Extensions.cs", "net/Till.cs:3"),
        ("web/tools/seed.js", "web/package.json:1"),
        ("web/app/cart/page.tsx", "a Next.js route"),
        ("web/lib/posts.ts", "web/blog.astro:2"),
        ("web/ui/Tag.vue", "web/ui/Row.vue:2"),
        ("jobs.yaml", "not a module of code"),
    ] {
        let text = project.run(&["preflight", "delete", path]).stdout;
        assert!(!text.starts_with("ready") && text.contains(evidence), "{text}");
    }
    for path in ["shop/orphan.py", "web/lib/relic.ts", "web/ui/Spare.vue"] {
        let text = project.run(&["preflight", "delete", path]).stdout;
        assert!(text.starts_with("ready"), "{text}");
    }
}

#[test]
fn a_rename_lists_what_it_leaves_under_any_spelling() {
    let project = Project::indexed(APPLICATION);
    for (symbol, evidence) in [
        ("getDepthInches", "java/shelf.html:1  shelf.html [a framework finds it by its name]"),
        ("Basket.line_count", "templates/cart/summary.html:1"),
        ("handle_refund", "put together at shop/models.py:19"),
        ("Paged.get_queryset", "the base View is outside the index"),
        ("CartsController.show", "a Rails controller"),
    ] {
        let text = project.run(&["preflight", "rename", symbol, "--new-name", "other_name"]).stdout;
        assert!(text.starts_with("caution") && text.contains(evidence), "{text}");
    }
    for symbol in ["weigh_lines", "never_asked", "fail"] {
        let text = project.run(&["preflight", "rename", symbol, "--new-name", "other_name"]).stdout;
        assert!(text.starts_with("ready"), "{text}");
    }
}

#[test]
fn a_blind_spot_counts_only_where_it_could_hide_a_use() {
    let project = Project::new(
        "//- /snapdex.toml\n[limits]\nfile_size = 2000\n//- /a.py\ndef relic(): ...\n//- /b/b.ts\nexport function spare() {}\n",
    );
    project.write("rows.csv", "1,2\n".repeat(1_000));
    project.write("vendor/copy.py", "x = 1\n".repeat(1_000));
    project.stdout(&["index", "--model", "none"]);
    assert_eq!(ask(&project, &["preflight", "delete", "relic"])["verdict"], "ready");
    project.write("huge.py", "x = 1\n".repeat(1_000));
    project.stdout(&["index", "--model", "none"]);
    assert!(project.stdout(&["preflight", "delete", "relic"]).contains("caution: uses in what the index left out"));
    assert!(project.stdout(&["graph", "callers", "relic"]).contains("huge.py (too large)"));
    assert_eq!(surely_dead(&ask(&project, &["health", "dead"])), BTreeSet::from(["b/b.ts:1".to_owned()]));
    project.write("b/package.json", "{\"main\": ");
    assert!(project.stdout(&["preflight", "delete", "spare"]).contains("b/package.json could not be read"));
}

#[test]
fn what_another_build_chooses_is_in_use() {
    let project = Project::indexed(include_str!("platforms.txt"));
    assert_eq!(wrong_verdicts(&project, include_str!("platforms.txt")), [""; 0]);
    let rename = project.stdout(&["preflight", "rename", "src/sys/unix/mod.rs:1", "--new-name", "make_pipe"]);
    assert!(rename.starts_with("caution") && rename.contains("src/sys/windows/mod.rs:1"), "{rename}");
}

#[test]
fn a_mask_is_a_blind_spot_only_where_it_could_hide_a_name() {
    let project =
        Project::indexed("//- /a.py\ndef k9Xq2vTz7Lw4(): ...\ndef housekeeping(): ...\npassword = 'Zr8pW3nQ5xJ1'\n");
    let verdicts = || {
        ["k9Xq2vTz7Lw4", "housekeeping"].map(|name| ask(&project, &["preflight", "delete", name])["verdict"].clone())
    };
    assert!(project.stdout(&["read", "a.py"]).contains("REDACTED"));
    assert_eq!(verdicts(), ["ready", "ready"]);
    project.write("deploy.ini", "token = k9Xq2vTz7Lw4\n");
    assert_eq!(verdicts(), ["caution", "ready"]);
}

#[test]
fn what_lies_outside_a_sparse_checkout_is_a_blind_spot() {
    let project = Project::committed("//- /lib/a.py\ndef helper(): ...\n//- /app/b.py\nfrom lib.a import helper\n");
    project.git(&["sparse-checkout", "set", "lib"]);
    project.stdout(&["index", "--model", "none"]);
    for subject in ["helper", "lib/a.py"] {
        let text = project.stdout(&["preflight", "delete", subject]);
        assert!(text.starts_with("caution") && text.contains("(sparse checkout)"), "{text}");
    }
}

#[test]
fn our_own_output_is_no_mention() {
    let project = Project::indexed("//- /a.py\ndef _old_relic(): ...\n");
    project.stdout(&["report"]);
    project.write("dead.json", project.stdout(&["health", "dead", "--json"]));
    assert_eq!(project.json(&["health", "dead"])["results"][0]["confidence"], "high");
}

#[test]
fn many_suspects_are_judged_as_one_is() {
    let functions: String = (0..300).map(|number| format!("def _spare_{number}(): ...\n")).collect();
    let (alone, among) =
        (Project::indexed(APPLICATION), Project::indexed(&format!("{APPLICATION}//- /many.py\n{functions}")));
    let dead = |project| ask(project, &["health", "dead", "--limit", "1000"]);
    assert_eq!(places(&dead(&among), |row| row["path"] == "many.py").len(), 300);
    for confidence in ["high", "medium", "low"] {
        let [alone, among] = [&alone, &among]
            .map(|project| places(&dead(project), |row| row["path"] != "many.py" && row["confidence"] == confidence));
        assert_eq!(alone, among);
    }
}
