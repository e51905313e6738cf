use std::process::Command;

use tempfile::TempDir;

use super::*;

/// Makes a tree from `path` and `path=content` items.
fn tree(files: &[&str]) -> TempDir {
    let root = TempDir::new().unwrap();
    for file in files {
        let (path, content) = file.split_once('=').unwrap_or((file, "text"));
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    root
}

fn git(folder: &Path, args: &str) {
    let mut command = Command::new("git");
    command.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null");
    command.args(["-c", "user.name=Ann", "-c", "user.email=ann@example.com"]).args(args.split(' '));
    assert!(command.output().unwrap().status.success(), "git {args}");
}

/// The files other than rules. It also checks that asking about one path agrees with the whole walk.
fn listed(root: &Path, options: &WalkOptions, asked: &[&str]) -> String {
    let walker = Walker::new(root, options).unwrap();
    let paths: Vec<_> = walker.walk().unwrap().files.into_iter().map(|file| file.path).collect();
    for path in asked.iter().filter_map(|file| file.split('=').next()).chain(paths.iter().map(String::as_str)) {
        assert_eq!(walker.includes(path).unwrap(), paths.iter().any(|listed| listed == path), "{path}");
    }
    paths.into_iter().filter(|path| !is_rule_file(path)).collect::<Vec<_>>().join(" ")
}

fn skipped(root: &Path, options: &WalkOptions) -> Vec<String> {
    walk(root, options).unwrap().skipped.iter().map(|entry| format!("{} {}", entry.path, entry.reason)).collect()
}

#[test]
fn gits_rules_apply_to_all_but_tracked_files() {
    let files =
        [".gitignore=build/\n*.log\n", "a.log", "build/kept.js", "build/out.js", "src/.gitignore=!b.log", "src/b.log"];
    let root = tree(&files);
    let list = || listed(root.path(), &WalkOptions::default(), &files);
    assert_eq!(list(), "src/b.log");
    git(root.path(), "init");
    git(root.path(), "add --force build/kept.js");
    assert_eq!(list(), "build/kept.js src/b.log");
    fs::create_dir_all(root.path().join(".git/info")).unwrap();
    fs::write(root.path().join(".git/info/exclude"), "src\n").unwrap();
    assert_eq!(list(), "build/kept.js");
}

#[test]
fn a_subfolder_gets_the_rules_above_it_unless_they_leave_it_out() {
    let rules = [".gitignore=/apps/web/out\ndeps\n", "apps/.gitignore=web/*.tmp", ".snapdexignore=/apps/web/own"];
    let files = [
        "apps/web/a.js",
        "apps/web/b.tmp",
        "apps/web/out/c.js",
        "apps/web/out/d.js",
        "deps/lib/e.js",
        "apps/web/own/f.js",
    ];
    let root = tree(&[&rules[..], &files].concat());
    git(root.path(), "init");
    git(root.path(), "add --force apps/web/out/d.js");
    let options = WalkOptions::default();
    assert_eq!(listed(&root.path().join("apps/web"), &options, &["b.tmp"]), "a.js out/d.js");
    assert_eq!(listed(&root.path().join("deps/lib"), &options, &[]), "e.js");
    assert!(walk(&root.path().join("deps/lib"), &options).unwrap().repository.is_none());
}

#[test]
fn our_own_rules_apply_everywhere_as_people_save_them() {
    let rules = ".snapdexignore=\u{feff}.\\gen\\*.js\r\n\\#*\r\n";
    let files = [rules, "#a", ".hidden/a", "docs/a.md", "gen/a.js", "gen/a.ts", "node_modules/a.js", "store/a"];
    let snapshot = ["old/SHA256SUMS", "old/manifest.json", "old/layers/a"];
    let files = [&files[..], &snapshot].concat();
    let root = tree(&files);
    git(root.path(), "init");
    git(root.path(), "add .");
    let options = WalkOptions {
        exclude: vec!["docs/".into()],
        skip_folders: vec![root.path().join("store")],
        ..Default::default()
    };
    assert_eq!(listed(root.path(), &options, &files), ".hidden/a gen/a.ts node_modules/a.js");
}

#[test]
fn an_archive_is_not_emptied_by_a_pattern_for_its_packaging() {
    let files = [".gitignore=*.o\n/*\n!/debian/\n", "init/main.c", "init/main.o"];
    assert_eq!(listed(tree(&files).path(), &WalkOptions::default(), &files), "init/main.c");
    let files = [".gitignore=/*\n!/src/\n", "private.yml", "src/main.c"];
    assert_eq!(listed(tree(&files).path(), &WalkOptions::default(), &files), "src/main.c");
}

#[test]
fn nested_checkouts_are_listed_once_by_their_own_rules() {
    let files = [".gitignore=*.log", "a.py", "lib/.gitignore=*.tmp", "lib/b.log", "lib/c.tmp"];
    let root = tree(&files);
    for args in ["init", "add a.py", "commit -m first", "worktree add copy", "init lib"] {
        git(root.path(), args);
    }
    let options = WalkOptions::default();
    assert_eq!(listed(root.path(), &options, &["copy/a.py", "lib/c.tmp", ".git/HEAD"]), "a.py lib/b.log");
    assert_eq!(skipped(root.path(), &options), ["copy linked_worktree"]);
    assert_eq!(walk(root.path(), &options).unwrap().nested[0].0, "lib");
}

#[test]
fn one_worktree_of_a_nested_clone_is_listed() {
    let root = tree(&["lib/a.py"]);
    for args in ["init", "add a.py", "commit -m first", "worktree add ../copy", "worktree add ../other"] {
        git(&root.path().join("lib"), args);
    }
    let asked = ["copy/a.py", "lib/a.py", "other/a.py"];
    assert_eq!(listed(root.path(), &WalkOptions::default(), &asked), "lib/a.py");
    let without_the_clone = WalkOptions { exclude: vec!["lib".into()], ..Default::default() };
    assert_eq!(listed(root.path(), &without_the_clone, &asked), "copy/a.py");
}

#[cfg(unix)]
#[test]
fn our_rules_are_read_through_a_link_or_refused() {
    let root = tree(&[".dockerignore=private", "private/a", "b"]);
    let rules = root.path().join(".snapdexignore");
    std::os::unix::fs::symlink(".dockerignore", &rules).unwrap();
    assert_eq!(listed(root.path(), &WalkOptions::default(), &["private/a"]), ".dockerignore b");
    let target = root.path().join(".dockerignore");
    let is_refused =
        || walk(root.path(), &WalkOptions::default()).unwrap_err().to_string().contains("cannot read the rules");
    fs::write(&target, [0, 1, 2, 3]).unwrap();
    assert!(is_refused(), "binary");
    fs::remove_file(&target).unwrap();
    assert!(is_refused(), "dangling");
    assert!(Command::new("mkfifo").arg(&target).status().unwrap().success());
    assert!(is_refused(), "a FIFO");
}

#[test]
fn files_that_git_stores_encrypted_are_skipped() {
    let attributes = ".gitattributes=[attr]private filter=crypt diff=crypt\nvault/** filter=git-crypt-prod\n\
        vault/open !filter\nb private\nc filter=protect\nd filter=lfs\ne filter=tidy";
    let root = tree(&[attributes, "vault/a", "vault/open", "b", "c", "d", "e", "f"]);
    for args in ["init", "config filter.protect.clean /usr/bin/openssl", "config filter.tidy.clean /vault/bin/indent"] {
        git(root.path(), args);
    }
    fs::create_dir_all(root.path().join(".git/info")).unwrap();
    fs::write(root.path().join(".git/info/attributes"), "f filter=sops\n").unwrap();
    assert_eq!(
        skipped(root.path(), &WalkOptions::default()),
        ["b", "c", "f", "vault/a"].map(|path| format!("{path} encrypted"))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn awkward_entries_are_skipped_with_their_reason() {
    use std::os::unix::ffi::OsStrExt;

    let root = tree(&[".env", "big=123456", "ok é.py"]);
    std::os::unix::fs::symlink(".", root.path().join("loop")).unwrap();
    assert!(Command::new("mkfifo").arg(root.path().join(".gitignore")).status().unwrap().success());
    fs::write(root.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9")), "").unwrap();
    let options = WalkOptions { max_file_size: 5, ..Default::default() };
    assert_eq!(listed(root.path(), &options, &["loop/ok é.py", "../x", "gone"]), "ok é.py");
    assert_eq!(
        skipped(root.path(), &options),
        [".env secret", ".gitignore special_file", "big too_large", "caf\u{fffd} path_not_utf8", "loop symlink"]
    );
}

#[test]
fn linguist_marks_are_read_with_the_innermost_last() {
    let outer = ".gitattributes=lib/** linguist-vendored linguist-generated=true\n*.inc linguist-language=PHP";
    let root =
        tree(&[outer, "lib/.gitattributes=a.inc -linguist-vendored !linguist-generated", "lib/a.inc", "lib/b.c"]);
    let walk = Walker::new(root.path(), &WalkOptions::default()).unwrap().walk_paths(["lib/b.c", "lib/a.inc"]).unwrap();
    assert_eq!(
        walk.files[0].marks,
        Marks { generated: None, vendored: Some(false), language: Some("PHP".into()), filter: None }
    );
    assert_eq!(walk.files[1].marks, Marks { generated: Some(true), vendored: Some(true), ..Marks::default() });
}

#[test]
fn a_bad_root_or_pattern_is_an_error() {
    let root = tree(&["a.py", "sub/.snapdexignore=a[b"]);
    for (path, expected) in
        [("gone", "cannot read the folder"), ("a.py", "cannot read the folder"), ("", "sub/.snapdex")]
    {
        let error = walk(&root.path().join(path), &WalkOptions::default()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
