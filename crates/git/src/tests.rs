//! Compares what is read from `.git` with what the `git` program says.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{Comparison, Repository, Subtree};

fn git(folder: &Path, args: &str) -> String {
    let mut command = Command::new("git");
    command.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    let output =
        command.args(["-c", "user.name=Ann", "-c", "user.email=ann@example.com"]).args(args.split(' ')).output();
    let output = output.unwrap();
    assert!(output.status.success(), "git {args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

const FILES: [&str; 4] = ["a.txt", "src/déjà vu.py", "src/deep/er.py", "src.rs"];

fn committed(init: &str) -> (TempDir, Repository) {
    let folder = TempDir::new().unwrap();
    git(folder.path(), init);
    fs::create_dir_all(folder.path().join("src/deep")).unwrap();
    for path in FILES {
        fs::write(folder.path().join(path), "text\n").unwrap();
    }
    git(folder.path(), "add .");
    git(folder.path(), "commit -m first");
    let repository = Repository::discover(&folder.path().join("src/deep")).unwrap();
    (folder, repository)
}

#[test]
fn a_new_repository_has_no_commit_and_no_files() {
    let folder = TempDir::new().unwrap();
    assert!(Repository::open(folder.path()).is_none());
    git(folder.path(), "init");
    let repository = Repository::open(folder.path()).unwrap();
    assert_eq!(repository.head().unwrap(), None);
    assert_eq!(repository.origin_name(), None);
    assert_eq!(repository.tracked_files().unwrap(), Default::default());
}

#[test]
fn head_is_found_loose_packed_detached_and_in_a_linked_worktree() {
    let (folder, repository) = committed("init");
    let commit = Some(git(folder.path(), "rev-parse HEAD"));
    for change in ["status", "pack-refs --all", "worktree add linked", "checkout --detach"] {
        git(folder.path(), change);
        assert_eq!(repository.head().unwrap(), commit, "{change}");
    }
    git(folder.path(), "remote add origin git@example.com:acme/shop.git");
    let linked = Repository::open(&folder.path().join("linked")).unwrap();
    assert_eq!(linked.head().unwrap(), commit);
    assert_eq!(linked.origin_name().as_deref(), Some("acme/shop"));
    assert!(linked.shares_history_with(&repository));
}

#[test]
fn every_form_of_index_gives_the_tracked_files() {
    for init in ["init", "init --object-format=sha256"] {
        let (folder, repository) = committed(init);
        for change in ["--index-version=2", "--skip-worktree a.txt", "--index-version=4", "--split-index"] {
            git(folder.path(), &format!("update-index {change}"));
            let tracked = repository.tracked_files().unwrap();
            assert!(FILES.iter().all(|path| tracked.contains(path)), "{init}, {change}: {tracked:?}");
            assert!(tracked.has_any_in("src/deep") && !tracked.has_any_in("sr") && !tracked.contains("src"));
            let sparse: &[&str] = if change == "--index-version=2" { &[] } else { &["a.txt"] };
            assert_eq!(tracked.sparse(), sparse, "{init}, {change}");
            assert!(repository.filters.get().is_none(), "{init}, {change}: git was run");
        }
        git(folder.path(), "update-index --no-split-index");
        git(folder.path(), "sparse-checkout set --sparse-index other");
        let tracked = repository.tracked_files().unwrap();
        assert!(FILES.iter().all(|path| tracked.contains(path)), "{init}: {tracked:?}");
        assert_eq!(tracked.sparse(), ["src/deep/er.py", "src/déjà vu.py"]);
    }
}

#[test]
fn a_damaged_index_gives_an_error_and_no_panic() {
    for version in [2, 4] {
        let (folder, repository) = committed("init");
        git(folder.path(), &format!("update-index --index-version={version}"));
        let path = repository.git_dir().join("index");
        let index = fs::read(&path).unwrap();
        for at in 0..index.len() {
            fs::write(&path, &index[..at]).unwrap();
            if let Ok(tracked) = repository.tracked_files() {
                assert!(FILES.iter().all(|path| tracked.contains(path)), "cut at {at}: {tracked:?}");
            }
            let mut changed = index.clone();
            changed[at] ^= 0xff;
            fs::write(&path, changed).unwrap();
            assert!(at >= 12 || repository.tracked_files().is_err(), "the header is changed at {at}");
            let _ = repository.tracked_files();
        }
    }
}

#[test]
fn a_damaged_head_is_an_error() {
    let (_folder, repository) = committed("init --initial-branch=main");
    for text in ["", "nonsense\n", "ref: refs/heads/main\n"] {
        fs::write(repository.git_dir().join("refs/heads/main"), text).unwrap();
        assert!(repository.head().unwrap_err().to_string().contains("HEAD is damaged"), "{text}");
    }
}

#[test]
fn settings_are_those_that_git_reads() {
    let (folder, repository) = committed("init --initial-branch=main");
    let (config, included) = (repository.git_dir().join("config"), repository.git_dir().join("more"));
    let first = fs::read_to_string(&config).unwrap() + "[core]\nexcludesFile = first\n";
    fs::write(&included, "\u{feff}[core]\r\n\texcludesFile = included\r\n").unwrap();
    for more in [
        "[CORE] ExcludesFile = \"la st\" ; a note\n",
        "[core]\nexcludesfile = two\\\nlines\n",
        "[core]\nexcludesfile = ~/ignored\n",
        "[include]\npath = more\n",
        "[include]\npath = more\n[core]\nexcludesFile = after\n",
        "[includeIf \"onbranch:main\"]\npath = more\n",
        "[includeIf \"onbranch:other\"]\npath = more\n",
        "[INCLUDE]\nPath = more\n",
        "[includeif \"onbranch:main\"]\npath = more\n",
        "[includeIf \"gitdir:.git\"]\npath = more\n",
        "[includeIf \"hasconfig:remote.*.url:*:acme/**\"]\npath = more\n[remote \"up\"]\nurl = host:acme/shop\n",
    ] {
        fs::write(&config, first.clone() + more).unwrap();
        let named = git(folder.path(), "config --type=path core.excludesFile");
        let [patterns, _] = repository.local_rules().unwrap();
        assert_eq!(patterns.user, Some(repository.root().join(&named)), "{more}");
        assert!(named != "included" || repository.rule_files().contains(&included), "{more}");
    }
    fs::write(&config, first + "[remote \"origin\"\nurl = https://ann:secret@example.com\n").unwrap();
    let message = repository.local_rules().unwrap_err().to_string();
    assert!(message.contains("config are not valid") && !message.contains("secret"), "{message}");
    assert!(repository.rule_files().contains(&config));
}

#[cfg(unix)]
#[test]
fn configured_commands_do_not_run() {
    let (folder, repository) = committed("init");
    let config = repository.git_dir().join("config");
    let commands = "[core]\nfsmonitor = touch ran\n[filter \"mark\"]\nclean = touch ran\nrequired = true\n\
        [filter \"a=b\"]\nclean = touch ran\n\
        [diff]\nexternal = touch ran\n[diff \"mark\"]\ntextconv = touch ran\n";
    fs::write(&config, fs::read_to_string(&config).unwrap() + commands).unwrap();
    fs::write(folder.path().join(".gitattributes"), "*.txt filter=mark diff=mark\n*.rs filter=a=b\n").unwrap();
    for path in ["a.txt", "src.rs"] {
        fs::write(folder.path().join(path), "edit\n").unwrap();
    }

    assert!(String::from_utf8(repository.run("diff", ["HEAD"]).unwrap()).unwrap().contains("+edit"));
    repository.run("status", ["--porcelain"]).unwrap();
    repository.run("blame", ["a.txt"]).unwrap();
    repository.run("log", ["--patch"]).unwrap();
    assert!(!folder.path().join("ran").exists());

    git(folder.path(), "status");
    assert!(folder.path().join("ran").exists(), "plain git does run them");
}

#[test]
fn a_file_in_lfs_is_modified_only_if_its_bytes_are() {
    let (folder, _) = committed("init");
    let digest = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824";
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 5\n");
    let write = |path: &str, text: &str| fs::write(folder.path().join(path), text).unwrap();
    write("src/same.bin", &pointer);
    write("src/edited.bin", &pointer);
    write(".gitattributes", "*.bin filter=lfs\n");
    for step in ["add .", "commit -m large", "config filter.lfs.clean git-lfs"] {
        git(folder.path(), step);
    }
    write("src/same.bin", "hello");
    write("src/edited.bin", "jello");

    let subtree = Subtree::at(&folder.path().join("src")).unwrap();
    assert_eq!(Vec::from_iter(subtree.status("").unwrap().into_iter().map(|file| file.path)), ["edited.bin"]);
    let changed = subtree.changed_files(&subtree.sides(Comparison::Uncommitted).unwrap(), "").unwrap();
    assert_eq!(Vec::from_iter(changed.into_iter().map(|file| file.path)), ["edited.bin"]);
}
