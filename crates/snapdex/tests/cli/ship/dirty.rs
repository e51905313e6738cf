//! Only a whole snapshot of a commit takes that commit's place.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Builder, assert_failed, path_in, text};
use crate::support::{CART, Project, Run, contents, files_under};

const INDEX: [&str; 3] = ["index", "--model", "none"];
const COMMITTED: [&str; 4] = ["index", "--model", "none", "--committed"];
const PUBLISH: [&str; 3] = ["publish", "--to", "../registry"];

/// What a new snapshot says of its files, such as `modified a.py b.py; deleted c.py`.
fn differences(project: &Project) -> String {
    let report = project.json(&INDEX);
    let line = |difference: &Value| {
        let words = [&difference["kind"]].into_iter().chain(difference["paths"].as_array().unwrap());
        Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
    };
    let differences = report["repositories"][0]["provenance"]["differences"].as_array().unwrap();
    Vec::from_iter(differences.iter().map(line)).join("; ")
}

fn paths(project: &Project) -> String {
    Vec::from_iter(project.export("files").iter().map(|file| file["path"].as_str().unwrap())).join(" ")
}

fn add_submodule(project: &Project, library: &Project) {
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", &text(&library.root()), "vendor/lib"]);
    project.commit("Ada", "Add a library");
}

#[test]
fn a_dirty_snapshot_leaves_only_on_request_and_under_a_tag() {
    let project = Project::committed(CART);
    project.write("shop/cart.py", "def wip(): pass\n");
    project.write("notes.txt", "mine\n");
    fs::remove_file(project.root().join("README.md")).unwrap();
    project.stdout(&INDEX);
    let bundle = ["bundle", "--out", "../bundle"];
    for line in [&PUBLISH[..], &[&PUBLISH[..], &["--tag", "wip"]].concat(), &bundle] {
        let run = project.run(line);
        for part in
            ["modified: shop/cart.py", "untracked: notes.txt", "deleted: README.md", "--committed", "--allow-dirty"]
        {
            assert_failed(&run, 1, part);
        }
    }
    assert!(project.error(&[&PUBLISH[..], &["--allow-dirty"]].concat()).contains("--tag"));
    assert!(!project.beside("registry").exists() && !project.beside("bundle").exists());

    project.stdout(&[&bundle[..], &["--allow-dirty"]].concat());
    project.stdout(&[&PUBLISH[..], &["--allow-dirty", "--tag", "wip"]].concat());
    assert!(!project.beside("registry/repositories").exists());
    let fetched = project.run(&["fetch", "--from", "../registry", "--tag", "wip", "--out", "../out"]);
    assert!(fetched.code == 0 && fetched.stderr.contains("untracked: notes.txt"), "{fetched:?}");
}

#[test]
fn what_is_not_in_the_snapshot_does_not_make_it_dirty() {
    let project = Project::committed(&format!(
        "{CART}//- /.snapdexignore\nprivate/\n//- /private/a.txt\na\n//- /private/b.txt\nb\n"
    ));
    project.stdout(&[&INDEX[..], &["--out", "snapshot"]].concat());
    project.write("build/program", b"\x7fELF\0\0\0\0\0\0\0\0\x01\0");
    project.write("index.scip", "\n\u{2}\u{8}\u{1}text that a compiler wrote");
    project.write("private/a.txt", "edited\n");
    fs::remove_file(project.root().join("private/b.txt")).unwrap();
    project.write("README.md", project.read("README.md").replace('\n', "\r\n"));
    let cart = project.read("shop/cart.py");
    project.write("shop/cart.py", "staged\n");
    project.git(&["add", "shop/cart.py"]);
    project.write("shop/cart.py", cart);
    assert_eq!(differences(&project), "");
    project.stdout(&PUBLISH);
}

#[test]
fn what_git_status_hides_still_counts() {
    let project = Project::committed(&format!("{CART}//- /.gitattributes\n*.ipynb filter=strip\n"));
    project.git(&["config", "filter.strip.clean", "grep -v output"]);
    project.write("book.ipynb", "cell\noutput\n");
    fs::File::options()
        .write(true)
        .open(project.root().join("book.ipynb"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    project.commit("Ada", "Add a notebook");
    for (flag, path) in [("--assume-unchanged", "shop/cart.py"), ("--skip-worktree", "shop/checkout.py")] {
        project.git(&["update-index", flag, path]);
        project.write(path, "local = 1\n");
    }
    project.write(".git/info/exclude", ".snapdexignore\n");
    project.write(".snapdexignore", "README.md\n");
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    assert_eq!(differences(&project), "modified book.ipynb shop/cart.py shop/checkout.py; untracked .snapdexignore");
}

#[test]
fn a_sparse_checkout_is_not_whole_but_its_commit_is() {
    let project = Project::committed(CART);
    let whole = project.json(&INDEX)["id"].clone();
    project.git(&["sparse-checkout", "set", "docs"]);
    assert_eq!(differences(&project), "", "the earlier snapshot still has them");
    project.stdout(&[&INDEX[..], &["--full"]].concat());
    assert_eq!(differences(&project), "missing shop/cart.py shop/checkout.py");
    assert_eq!(project.json(&COMMITTED)["id"], whole);
}

#[test]
fn submodules_count_as_their_recorded_commits() {
    let (project, library) = (Project::committed(CART), Project::committed("//- /lib.py\ndef lib(): pass\n"));
    add_submodule(&project, &library);
    assert_eq!(differences(&project), "");
    let clean = project.json(&INDEX)["id"].clone();
    project.write("vendor/lib/lib.py", "def patched(): pass\n");
    project.git(&["-C", "vendor/lib", "commit", "-am", "Patch"]);
    project.git(&["clone", &text(&library.root()), "nested"]);
    assert_eq!(differences(&project), "modified vendor/lib/lib.py; untracked nested/lib.py");
    assert_eq!(project.json(&COMMITTED)["id"], clean);

    project.git(&["submodule", "deinit", "--force", "--all"]);
    assert_eq!(project.json(&COMMITTED)["repositories"][0]["provenance"]["absent_submodules"], json!(["vendor/lib"]));
    project.stdout(&PUBLISH);
}

#[test]
fn committed_gives_the_clean_checkouts_snapshot_whatever_lies_in_the_folder() {
    let rules = "//- /snapdex.toml\nname = \"shop\"\nexclude = [\"*.csv\"]\n//- /people.csv\nann\n\
                 //- /.gitignore\n*.log\n//- /kept.log\nkept\n//- /shop/.snapdexignore\ncheckout.py\n";
    let project = Project::new(&format!("{CART}{rules}"));
    #[cfg(unix)]
    std::os::unix::fs::symlink("README.md", project.root().join("link.md")).unwrap();
    project.commit("Ada", "Start");
    project.git(&["add", "--force", "kept.log"]);
    project.commit("Ada", "Keep a log");
    project.stdout(&[&INDEX[..], &["--out", "../clean"]].concat());
    let subfolder = project.json(&[&INDEX[..], &["shop"]].concat())["id"].clone();

    project.write("snapdex.toml", "not settings at all");
    project.write(".snapdexignore", "README.md\n");
    project.write("new.py", "def new(): pass\n");
    project.git(&["add", "new.py"]);
    fs::remove_file(project.root().join("shop/.snapdexignore")).unwrap();
    project.write("shop/cart.py", "def wip(): pass\n");
    let before = contents(&project.root());
    project.stdout(&[&COMMITTED[..], &["--out", "../committed"]].concat());
    assert!(contents(&project.beside("committed")) == contents(&project.beside("clean")));
    assert_eq!(project.json(&[&COMMITTED[..], &["shop"]].concat())["id"], subfolder);
    assert!(contents(&project.root()) == before);

    fs::write(project.beside("all.toml"), "[[repositories]]\npath = \"repo\"\n").unwrap();
    let report = project.json(&[&COMMITTED[..], &["--workspace", "../all.toml"]].concat());
    assert_eq!(report["id"], project.json(&["verify", "../clean"])["id"]);
}

#[test]
fn committed_runs_no_filter_and_takes_large_files_from_the_clone() {
    let data = "the large file\n";
    let digest = snapdex_snapshot::Digest::of(data.as_bytes()).to_string();
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {}\n", data.len());
    let project = Project::committed(&format!("//- /.gitattributes\ndata.txt filter=lfs\n//- /data.txt\n{pointer}"));
    fs::create_dir(project.beside("home")).unwrap();
    fs::write(project.beside("home/.gitconfig"), "[filter \"lfs\"]\nsmudge = false\nclean = false\nrequired = true\n")
        .unwrap();
    let of_pointer = project.json(&COMMITTED)["id"].clone();
    project.write(format!(".git/lfs/objects/{}/{}/{digest}", &digest[..2], &digest[2..4]), data);
    project.write("data.txt", data);
    assert_eq!(differences(&project), "");
    let of_file = project.json(&INDEX)["id"].clone();
    assert!(project.json(&COMMITTED)["id"] == of_file && of_file != of_pointer);
    assert_eq!(paths(&project), ".gitattributes data.txt");
}

#[test]
fn files_of_no_commit_never_stand_for_one() {
    let builder = Builder::new();
    builder.project.stdout(&INDEX);
    builder.project.stdout(&PUBLISH);
    let (copy, publish) = (Project::indexed(CART), ["publish", "--to", &builder.registry]);
    assert_failed(&copy.run(&publish), 1, "it is of no commit");
    assert!(copy.error(&COMMITTED).contains("is in no commit"));
    copy.git(&["init"]);
    copy.stdout(&INDEX);
    assert_failed(&copy.run(&publish), 1, "has no commit yet");
}

#[test]
fn a_snapshot_that_lost_a_part_is_not_published() {
    let project = Project::committed(CART);
    project.stdout(&["index"]);
    assert_failed(&project.run(&PUBLISH), 1, "has no vectors");
    project.stdout(&[&PUBLISH[..], &["--allow-dirty", "--tag", "as-it-is"]].concat());

    let report = Run::of(project.command(&[&INDEX[..], &["--full", "--json"]].concat()).env("PATH", ""));
    let snapshot = text(&path_in(&serde_json::from_str(&report.stdout).unwrap()));
    let run = project.run(&[&PUBLISH[..], &[&snapshot]].concat());
    assert_failed(&run, 1, "has no history");
    assert_failed(&run, 1, "git could not compare");

    let blob = project.git(&["rev-parse", "HEAD:README.md"]);
    project.write("README.md", "# Another text\n");
    project.commit("Ada", "Rewrite");
    fs::remove_file(project.root().join(format!(".git/objects/{}/{}", &blob[..2], blob[2..].trim()))).unwrap();
    project.stdout(&INDEX);
    assert_failed(&project.run(&PUBLISH), 1, "has no history");
    project.stdout(&[&INDEX[..], &["--history", "0"]].concat());
    project.stdout(&PUBLISH);
}

#[test]
fn format_1_cannot_say_that_it_is_clean() {
    let (project, old) =
        (Project::new(""), text(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../snapshots/v1/snapshot")));
    for line in [&["publish", &old, "--to", "../registry", "--tag", "old"][..], &["bundle", &old, "--out", "../bundle"]]
    {
        assert_failed(&project.run(line), 1, "Index it again");
        project.stdout(&[line, &["--allow-dirty"]].concat());
    }
    project.stdout(&["fetch", "--from", "../registry", "--tag", "old", "--out", "../out"]);
    assert_eq!(files_under(&project.beside("out")), files_under(Path::new(&old)));
}
