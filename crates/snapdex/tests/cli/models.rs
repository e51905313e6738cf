//! Static models: getting them, and searching their vectors.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use snapdex_embed::DEFAULT_MODEL;
use snapdex_embed::testing::{MockResponse, MockServer, TinyModel};

use crate::support::{Project, Run, manifest};

pub const SOURCE: &str = r#"
//- /accounts.py
def remove_account(account):
    account.remove()

def send_letter(letter):
    letter.send()

class Invoice:
    pass
//- /admin/people.py
def erase_person(person):
    person.erase()

def pay_bill(bill):
    bill.pay()
"#;

pub fn tiny() -> TinyModel {
    TinyModel::new(&[
        &["delete", "remove", "erase", "purge"],
        &["user", "account", "person", "member"],
        &["mail", "letter"],
        &["post", "send"],
        &["invoice", "bill"],
        &["pay"],
        &["def"],
    ])
}

/// The names of an answer's results.
pub fn names(answer: &Value) -> Vec<&str> {
    answer["results"].as_array().unwrap().iter().map(|result| result["name"].as_str().unwrap()).collect()
}

/// Indexes with the tiny model, and gives the snapshot's folder.
fn index(project: &Project) -> PathBuf {
    tiny().write(&project.beside("tiny")).unwrap();
    project.json(&["index", "--model", "../tiny"])["path"].as_str().unwrap().into()
}

fn semantic(project: &Project, query: &str, more: &[&str]) -> Value {
    project.json(&[&["search", query, "--mode", "semantic"], more].concat())
}

/// A hub that serves the tiny model under every name but `acme/missing`.
fn hub() -> MockServer {
    let model = tiny();
    MockServer::start(move |request| match request.path.as_str() {
        path if path.starts_with("/acme/missing/") => MockResponse::new(404, ""),
        path if path.ends_with("/tokenizer.json") => MockResponse::new(200, model.tokenizer.to_string()),
        _ => MockResponse::new(200, model.tensors.clone()),
    })
    .unwrap()
}

fn online(project: &Project, hub: &MockServer, arguments: &[&str]) -> Run {
    Run::of(project.command(arguments).env_remove("HF_HUB_OFFLINE").env("HF_ENDPOINT", hub.url()))
}

#[test]
fn a_moved_snapshot_finds_synonyms_with_no_model_source_or_store() {
    let project = Project::new(SOURCE);
    tiny().write(&project.beside("tiny")).unwrap();
    project.stdout(&["index", "--model", "../tiny", "--out", "../built"]);
    fs::rename(project.beside("built"), project.beside("moved")).unwrap();
    for gone in ["tiny", "store", "repo/admin"] {
        fs::remove_dir_all(project.beside(gone)).unwrap();
    }
    let model = &manifest(project.beside("moved"))["model"];
    assert_eq!((&model["name"], &model["kind"]), (&json!("tiny"), &json!("static")));

    let answer = semantic(&project, "post mail", &["--snapshot", "../moved"]);
    assert_eq!((names(&answer)[0], &answer["mode"], &answer["notes"]), ("send_letter", &json!("semantic"), &json!([])));
    assert!(!project.beside("store").exists());
}

#[test]
fn filters_come_before_the_limit() {
    let project = Project::new(SOURCE);
    index(&project);
    let first =
        |query, filter: [&str; 2]| names(&semantic(&project, query, &[filter, ["--limit", "1"]].concat())).join("");
    assert_eq!(first("delete user", ["--path", "admin"]), "erase_person");
    assert_eq!(first("delete user", ["--path", "!admin"]), "remove_account");
    assert_eq!(first("pay bill", ["--kind", "class"]), "Invoice");
    assert_eq!(first("pay bill", ["--language", "go"]), "");
}

#[test]
fn similar_takes_a_symbol_or_a_piece_of_code() {
    let project = Project::new(SOURCE);
    index(&project);
    let answer = project.json(&["search", "remove_account", "--mode", "similar"]);
    assert_eq!(names(&answer)[0], "erase_person");
    assert!(!names(&answer).contains(&"remove_account"));
    assert_eq!(names(&project.json(&["search", "def post(mail): mail.post()", "--mode", "similar"]))[0], "send_letter");
    assert!(project.error(&["search", "remove_acount", "--mode", "similar"]).contains("remove_account"));
}

#[test]
fn edits_replace_their_vectors_before_and_after_the_next_index() {
    let project = Project::new(SOURCE);
    // A small change to a large base becomes a delta.
    (0..40).for_each(|number| project.write(format!("data/{number}.txt"), "0 1 2 3 4 5 6 7 8 9\n".repeat(50)));
    index(&project);
    project.write("accounts.py", "def purge_member(member):\n    member.purge()\n");
    let found = || {
        let answer = semantic(&project, "delete user", &["--limit", "2"]);
        let mut names = names(&answer);
        names.sort_unstable();
        (names.join(" "), answer["freshness"].clone())
    };
    assert_eq!(found(), ("erase_person purge_member".to_owned(), json!("overlay")));
    assert!(manifest(index(&project))["repositories"][0]["delta"].is_string());
    assert_eq!(found(), ("erase_person purge_member".to_owned(), json!("fresh")));
}

#[test]
fn altered_vectors_and_token_tables_are_refused() {
    for target in [".lance", "tokens.bin"] {
        let project = Project::new(SOURCE);
        let snapshot = index(&project);
        let files = manifest(&snapshot)["files"].take();
        let mut paths = files.as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap());
        let path = snapshot.join(paths.find(|path| path.ends_with(target)).unwrap());
        let mut bytes = fs::read(&path).unwrap();
        bytes[40] ^= 1;
        fs::remove_file(&path).unwrap();
        fs::write(&path, bytes).unwrap();
        let error = project.error(&["search", "delete user", "--mode", "semantic"]);
        assert!(error.contains("does not match its checksum"), "{error}");
    }
}

#[test]
fn without_the_default_model_the_index_has_no_vectors_and_says_so() {
    let (project, hub) = (Project::new(SOURCE), hub());
    let run = online(&project, &hub, &["index", "--offline"]);
    assert!(run.code == 0 && run.stderr.contains("without vectors") && run.stderr.contains("model pull"), "{run:#?}");
    assert!(hub.take_requests().is_empty());

    let run = online(&project, &hub, &["index", "--full"]);
    assert!(run.stderr.contains(&format!("downloading the model {DEFAULT_MODEL}")), "{run:#?}");
    assert!(run.code == 0 && run.stderr.contains("without vectors") && run.stderr.contains("pinned"), "{run:#?}");

    let answer = semantic(&project, "send a letter", &[]);
    assert_eq!((names(&answer)[0], &answer["mode"]), ("send_letter", &json!("auto")));
    assert!(answer["notes"].to_string().contains("the snapshot has no vectors"), "{answer}");
    assert!(!project.run(&["index", "--model", "none"]).stderr.contains("warning"));
}

#[test]
fn a_named_model_that_cannot_be_had_is_an_error() {
    let (project, hub) = (Project::new(SOURCE), hub());
    let cases: [(&[&str], &str); 5] = [
        (&["acme/missing"], "404"),
        (&["acme/tiny", "--offline"], "snapdex model pull acme/tiny"),
        (&[DEFAULT_MODEL], "pinned"),
        (&["../nowhere"], "neither a folder nor a model name"),
        (&["admin"], "tokenizer.json"),
    ];
    for (arguments, expected) in cases {
        let run = online(&project, &hub, &[&["index", "--model"], arguments].concat());
        assert!(run.code == 2 && run.stderr.contains(expected), "{run:#?}");
    }
    assert!(project.error(&["status"]).contains("no snapshot"));
}

#[test]
fn a_pulled_model_is_listed_and_serves_offline() {
    let (project, hub) = (Project::new(SOURCE), hub());
    assert_eq!(project.json(&["model", "list"])["models"], json!([]));
    assert_eq!(online(&project, &hub, &["model", "pull", "acme/tiny"]).code, 0);
    assert_eq!(project.stdout(&["model", "list"]), "acme/tiny  48 dimensions  0.0 MiB\n");
    let indexed = project.json(&["index", "--model", "acme/tiny", "--offline"]);
    assert_eq!(manifest(indexed["path"].as_str().unwrap())["model"]["name"], "acme/tiny");

    // The last snapshot carries the table too.
    fs::remove_dir_all(project.beside("store/models")).unwrap();
    project.write("more.py", "def post(): ...\n");
    project.stdout(&["index", "--model", "acme/tiny", "--offline"]);
}

#[test]
fn a_model_that_the_hubs_own_tools_downloaded_needs_no_network() {
    let project = Project::new(SOURCE);
    let folder = project.beside("home/huggingface/hub/models--acme--tiny");
    tiny().write(&folder.join("snapshots/0123abc")).unwrap();
    assert!(project.error(&["model", "pull", "acme/tiny"]).contains("not in the model cache"));
    project.write(folder.join("refs/main"), "0123abc");
    project.stdout(&["model", "pull", "acme/tiny"]);
}
