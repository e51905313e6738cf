//! Answers for a project that has no snapshot.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CART, Client, Project, Run, SHOP, contents};

const NOTE: &str = "was indexed in memory";

fn ask(client: &mut Client, tool: &str, mut arguments: Value) -> Value {
    arguments["format"] = json!("json");
    let result = client.call(tool, arguments);
    serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap_or_else(|_| panic!("{result}"))
}

#[test]
fn answers_are_those_of_a_snapshot_and_nothing_is_written() {
    let project = Project::committed(SHOP);
    let questions: [&[&str]; 7] = [
        &["search", "rounded"],
        &["context", "round a payment"],
        &["graph", "callers", "rounded"],
        &["preflight", "delete", "rounded"],
        &["git", "blame", "shop/payment.py"],
        &["overview"],
        &["health"],
    ];
    let before = contents(&project.beside(""));
    let ask = |question: &[&str]| {
        serde_json::from_str::<Value>(&project.run(&[question, &["--json"]].concat()).stdout).unwrap()
    };
    let answers = questions.map(ask);
    assert_eq!(contents(&project.beside("")), before);
    assert!(!project.beside("store").exists() && !project.beside("home").exists());
    assert!(project.error(&["status"]).contains("no snapshot yet"));

    project.stdout(&["index", "--model", "none"]);
    for (question, mut answer) in questions.into_iter().zip(answers) {
        let mut stored = ask(question);
        let notes = |answer: &mut Value| answer["notes"].take().as_array().cloned().unwrap_or_default();
        let (said, others): (Vec<_>, _) = notes(&mut answer).into_iter().partition(|it| it.to_string().contains(NOTE));
        assert_eq!((said.len(), others), (1, notes(&mut stored)), "{question:?}");
        assert_eq!(answer, stored, "{question:?}");
    }
}

#[test]
fn a_server_follows_edits_and_commits_and_then_a_real_snapshot() {
    let project = Project::committed(CART);
    let mut client = project.connect(&[]);
    let mut find = |word: &str| ask(&mut client, "search", json!({"query": word, "mode": "text"}));
    assert_eq!(find("total")["freshness"], "fresh");
    project.write("shop/tax.py", "def surcharge(): ...\n");
    let edited = find("surcharge");
    assert_eq!((&edited["freshness"], &edited["results"][0]["path"]), (&json!("overlay"), &json!("shop/tax.py")));

    project.git(&["add", "."]);
    project.git(&["commit", "-m", "Add a surcharge"]);
    assert_eq!(find("surcharge")["freshness"], "fresh");
    (0..501).for_each(|number| project.write(format!("notes/{number}.txt"), format!("memo{number}x\n")));
    let many = find("memo500x");
    assert_eq!((&many["freshness"], &many["results"][0]["path"]), (&json!("fresh"), &json!("notes/500.txt")));
    assert!(many.to_string().contains(NOTE) && !project.beside("store").exists());
    let found = ask(&mut client, "git", json!({"mode": "search", "target": "surcharge"}));
    assert_eq!(found["results"][0]["subject"], "Add a surcharge");

    let id = project.json(&["index", "--history", "1"])["id"].clone();
    let stored = ask(&mut client, "overview", json!({}));
    assert!(stored["snapshot"] == id && !stored.to_string().contains(NOTE), "{stored}");
}

#[test]
fn a_subfolder_is_answered_from_its_whole_project_with_its_exclusions() {
    let files = "//- /lib/a.py\ndef lone(): ...\n//- /app.py\nfrom lib.a import lone\nlone()\n";
    let callers = |project: &Project, folder: &str| {
        Run::of(project.command(&["graph", "callers", "lone"]).current_dir(project.root().join(folder))).stdout
    };
    assert!(callers(&Project::committed(files), "lib").contains("app.py"));
    let project = Project::new(files);
    project.write("snapdex.toml", "exclude = ['/lib/private.py']\n");
    project.write("lib/private.py", "from lib.a import lone\nlone()\n");
    let answer = callers(&project, "lib");
    assert!(answer.contains("app.py") && !answer.contains("private"), "{answer}");
}

#[test]
fn a_workspace_has_the_edges_of_its_snapshot() {
    let project =
        Project::new("//- /one/lib.py\ndef shared(): ...\n//- /two/app.py\nfrom lib import shared\nshared()\n");
    project.write("snapdex.toml", "[[repositories]]\npath = 'one'\n[[repositories]]\npath = 'two'\n");
    let answers = || (project.export("calls"), project.json(&["graph", "callers", "shared"])["results"].take());
    for manifest in ["", "[project]\nname = 'lib'\n"] {
        project.write("one/pyproject.toml", manifest);
        let in_memory = answers();
        project.stdout(&["index", "--workspace", "snapdex.toml"]);
        assert_eq!(in_memory, answers());
        assert_eq!(in_memory.0.len(), 1);
        fs::remove_dir_all(project.beside("store")).unwrap();
    }
}

#[test]
fn a_home_folder_is_never_indexed_even_if_it_is_a_checkout() {
    let project = Project::committed("//- /diary.md\nhidden words\n//- /code/a.py\nwords = 1\n");
    let search = |home: &str, folder: &str| {
        let mut command = project.command(&["search", "words"]);
        Run::of(command.env("HOME", project.root().join(home)).current_dir(project.root().join(folder)))
    };
    for run in [search("", ""), search("code", "")] {
        assert!(run.code == 2 && run.stderr.contains("never indexed unasked"), "{run:?}");
    }
    let run = search("", "code");
    assert!(run.stdout.contains("a.py") && !run.stdout.contains("diary"), "{run:?}");
}

#[test]
fn too_many_files_or_too_much_text_is_refused_with_the_remedy() {
    let project = Project::new(CART);
    let write_nine = |start: &[u8]| {
        for number in 0..9 {
            project.write(format!("big/{number}"), start);
            let file = fs::File::options().write(true).open(project.root().join(format!("big/{number}")));
            file.unwrap().set_len(8 << 20).unwrap();
        }
    };
    write_nine(b"\x89PNG");
    project.stdout(&["search", "total"]);
    write_nine("word ".repeat(1000).as_bytes());
    assert!(project.error(&["search", "total"]).contains("64 MiB of text\n  Run `snapdex index`"));
    project.write(".snapdexignore", "big/\n");
    project.stdout(&["search", "total"]);
    (0..10_000).for_each(|number| project.write(format!("many/{number}"), ""));
    assert!(project.error(&["search", "total"]).contains("over 10000 files"));
}
