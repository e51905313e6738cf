//! What `setup` finds stays: arguments, other keys, remote entries, links, and hooks that are not this repository's.

#[cfg(unix)]
use std::{fs, os::unix::fs::symlink, path::PathBuf};

use serde_json::{Value, json};

use crate::support::{CART, Project, contents};

const OWN: &str = env!("CARGO_BIN_EXE_snapdex");
/// Each host that keeps JSON, with its file from the project and the key of its list.
const JSON_HOSTS: [(&str, &str, &str); 6] = [
    ("claude-code", ".mcp.json", "mcpServers"),
    ("cursor", ".cursor/mcp.json", "mcpServers"),
    ("vscode", ".vscode/mcp.json", "servers"),
    ("windsurf", "../home/.codeium/windsurf/mcp_config.json", "mcpServers"),
    ("gemini", ".gemini/settings.json", "mcpServers"),
    ("jetbrains", ".junie/mcp/mcp.json", "mcpServers"),
];

fn entry_after_setup(project: &Project, (host, path, key): (&str, &str, &str), entry: &Value) -> Value {
    project.write(path, json!({key: {"snapdex": entry}}).to_string());
    project.stdout(&["setup", host]);
    serde_json::from_str::<Value>(&project.read(path)).unwrap()[key]["snapdex"].clone()
}

#[test]
fn an_entry_keeps_all_but_the_path_of_the_binary() {
    let project = Project::new("");
    let args = json!(["serve", "--allowed-signers", "signers", "--tools", "search,read"]);
    let mut entry = json!({"type": "stdio", "command": "/gone/snapdex", "args": args, "env": {"A": "b"}, "timeout": 5});
    let mut found = JSON_HOSTS.map(|host| entry_after_setup(&project, host, &entry));
    for token in ["SNAPDEX_EMBEDDINGS_TOKEN", "SNAPDEX_RERANK_TOKEN"] {
        assert_eq!(found[4]["env"].as_object_mut().unwrap().remove(token), Some(json!(format!("${token}"))));
    }
    entry["command"] = json!(OWN);
    assert!(found.iter().all(|found| *found == entry), "{found:#?}");

    let toml = "[mcp_servers.snapdex]\ncommand = \"/gone/snapdex\" # mine\nargs = [\n  'serve', # too\n  '--tools=read',\n]\ncwd = 'x'\n";
    project.write(".codex/config.toml", toml);
    project.stdout(&["setup", "codex"]);
    assert_eq!(
        project.read(".codex/config.toml").split_once("env_vars").unwrap().0,
        toml.replace("/gone/snapdex", OWN)
    );
}

#[test]
fn an_entry_that_names_another_project_moves_to_this_one_and_says_so() {
    let (project, (_, path, _)) = (Project::new(""), JSON_HOSTS[3]);
    let text = |folder: &str| {
        let args = format!(r#"["serve", /* mine */ "--worktree", {}, "--tools", "read"]"#, json!(folder));
        format!(r#"{{"mcpServers": {{"snapdex": {{"command": {}, "args": {args}}}}}}}"#, json!(OWN))
    };
    project.write(path, text("/elsewhere"));
    assert!(project.stdout(&["setup", "windsurf"]).contains("in the place of /elsewhere"));
    assert_eq!(project.read(path), text(project.root().canonicalize().unwrap().to_str().unwrap()));
}

#[test]
fn remote_entries_and_wrappers_stay_as_they_are() {
    let project = Project::new("");
    let wrapper = json!({"command": "docker", "args": ["run", "-i", "snapdex", "serve"]});
    let remotes = ["url", "httpUrl", "serverUrl"].map(|key| json!({key: "https://code.example.com/mcp"}));
    for entry in [wrapper].iter().chain(&remotes) {
        JSON_HOSTS.into_iter().for_each(|host| assert_eq!(entry_after_setup(&project, host, entry), *entry));
    }
    project.write(".codex/config.toml", "[mcp_servers.snapdex]\nurl = \"https://code.example.com/mcp\"\n");
    let before = contents(&project.root());
    assert!(project.stdout(&["setup", "codex"]).contains("names a remote server"));
    project.stdout(&["setup", "--remove"]);
    assert_eq!(contents(&project.root()), before);
}

#[cfg(unix)]
#[test]
fn links_stay_and_their_files_are_written() {
    let project = Project::new("//- /.gemini/settings.json\n{}\n//- /.codex/keep\n//- /../dot/keep\n");
    symlink("../dot/mcp.json", project.root().join(".mcp.json")).unwrap();
    symlink("../../dot/codex.toml", project.root().join(".codex/config.toml")).unwrap();
    fs::hard_link(project.root().join(".gemini/settings.json"), project.beside("dot/gemini.json")).unwrap();
    let kept = ["../dot/mcp.json", "../dot/codex.toml", "../dot/gemini.json"];
    for (more, is_present) in [(&[][..], true), (&["--remove"], false)] {
        for host in ["claude-code", "codex", "gemini"] {
            project.stdout(&[&["setup", host], more].concat());
        }
        assert_eq!(kept.map(|path| project.read(path).contains("snapdex")), [is_present; 3]);
        assert!([".mcp.json", ".codex/config.toml"].iter().all(|link| project.root().join(link).is_symlink()));
    }
    symlink("../unmounted/cursor", project.root().join(".cursor")).unwrap();
    assert!(project.error(&["setup", "cursor"]).contains("whose folder is not there"));
}

#[cfg(unix)]
#[test]
fn hooks_that_other_repositories_may_share_are_never_written() {
    const SCRIPT: &str = "#!/bin/sh\ntrue # added by snapdex setup\n";
    fn hook(project: &Project) -> PathBuf {
        project.root().join(".git/hooks/post-merge")
    }
    fn set_globally(project: &Project, folder: PathBuf) {
        project.write("../home/.gitconfig", format!("[core]\nhooksPath = {}\n", folder.display()));
    }
    let ways: [fn(&Project); 6] = [
        |project| set_globally(project, project.beside("shared")),
        |project| set_globally(project, project.root().join("hooks")),
        |project| drop(project.git(&["config", "core.hooksPath", "../shared"])),
        |project| symlink(project.beside("shared/post-merge"), hook(project)).unwrap(),
        |project| fs::hard_link(project.beside("shared/post-merge"), hook(project)).unwrap(),
        |project| {
            fs::remove_dir_all(project.root().join(".git/hooks")).unwrap();
            symlink(project.beside("shared"), project.root().join(".git/hooks")).unwrap();
        },
    ];
    for share in ways {
        let project = Project::committed(CART);
        project.write("../shared/post-merge", SCRIPT);
        project.write(".git/hooks/keep", "");
        share(&project);
        assert!(project.error(&["setup", "claude-code", "--git-hooks"]).contains("may share the hook"));
        project.stdout(&["setup", "--remove"]);
        assert_eq!(contents(&project.beside("shared")), [("post-merge".into(), SCRIPT.into())]);
        assert!(!project.root().join("hooks").exists() && !project.root().join(".mcp.json").exists());
    }
}

#[test]
fn hooks_keep_their_arguments_and_the_lines_of_other_projects() {
    let project = Project::committed(CART);
    project.git(&["config", "core.hooksPath", ".githooks"]);
    let setup = ["setup", "claude-code", "--git-hooks", "--edit-hook"];
    project.stdout(&setup);
    project.edit(".githooks/post-commit", " ./ ", " ./ --jobs 2 ");
    project.edit(".claude/settings.json", " edit-hook", " edit-hook --allowed-signers signers");
    let edited = project.read(".githooks/post-commit");
    project.edit(".githooks/post-commit", OWN, "/gone/snapdex");
    assert_eq!(project.json(&setup)["changes"].as_array().unwrap().len(), 1);
    assert_eq!(project.read(".githooks/post-commit"), edited);

    let in_shop = |arguments: &[&str]| {
        assert!(project.command(arguments).current_dir(project.root().join("shop")).output().unwrap().status.success());
        project.read(".githooks/post-commit")
    };
    let both = in_shop(&setup);
    assert!(both.contains(" ./shop/ ") && both.contains(" ./ --jobs 2 "), "{both}");
    assert_eq!(in_shop(&["setup", "--remove"]), edited);
    project.stdout(&["setup", "--remove"]);
    assert!(!project.read(".claude/settings.json").contains("edit-hook"));
}
