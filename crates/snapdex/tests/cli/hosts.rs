//! The folder and the variables with which hosts start the server, and how `setup` ends.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CART, Client, Project, Run};

const OWN: &str = env!("CARGO_BIN_EXE_snapdex");

/// The status and the detail of doctor's last check of a host.
fn verdict(project: &Project, host: &str, variables: &[(&str, &str)]) -> String {
    let run = Run::of(project.command(&["doctor", "--json"]).envs(variables.iter().copied()));
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let check = report["checks"].as_array().unwrap().iter().rfind(|check| check["name"] == host).unwrap();
    format!("{}: {}", check["status"].as_str().unwrap(), check["detail"].as_str().unwrap())
}

#[track_caller]
fn assert_verdict(verdict: String, status: &str, part: &str) {
    assert!(verdict.starts_with(status) && verdict.contains(part), "{verdict}");
}

#[test]
fn setup_ends_by_indexing_once() {
    let project = Project::new(CART);
    for flag in ["--dry-run", "--no-index", "--remove", "--user"] {
        assert!(project.json(&["setup", "cursor", flag])["index"].is_null(), "{flag}");
    }
    let at_home = Run::of(project.command(&["setup", "cursor"]).env("HOME", project.root()));
    assert!(at_home.stderr.contains("nothing was indexed") && !project.beside("store").exists(), "{at_home:?}");
    let run = project.run(&["setup", "claude-code"]);
    assert!(run.stderr.starts_with("Indexing ") && run.stdout.contains("Indexed "), "{run:?}");
    assert_eq!(project.json(&["status"])["freshness"], "fresh");
    assert!(project.json(&["setup", "codex"])["index"].is_null());
    assert!(Project::new(CART).json(&["setup", "codex"])["index"]["symbols"].as_u64().unwrap() > 0);
}

#[test]
fn variables_that_a_host_drops_fail_until_setup_has_them_passed_on() {
    let (project, token) = (Project::indexed(CART), [("SNAPDEX_RERANK_TOKEN", "hush")]);
    let entry = json!({"command": OWN, "args": ["serve"]});
    project.write(".gemini/settings.json", json!({"mcpServers": {"snapdex": entry}}).to_string());
    let toml = format!("[mcp_servers.snapdex]\ncommand = '{OWN}'\nargs = ['serve']\nenv_vars = ['MINE']\n");
    project.write(".codex/config.toml", toml);
    assert_verdict(verdict(&project, "codex", &[]), "failed", "would not pass on SNAPDEX_HOME");
    assert_verdict(verdict(&project, "gemini", &token), "failed", "would not pass on SNAPDEX_RERANK_TOKEN");
    assert_eq!(Run::of(project.command(&["setup"]).envs(token)).code, 0);
    for (host, path) in [("codex", ".codex/config.toml"), ("gemini", ".gemini/settings.json")] {
        assert_verdict(verdict(&project, host, &token), "ok", "answers a call");
        assert!(!project.read(path).contains("hush"));
    }
    assert!(project.read(".codex/config.toml").contains(r#"['MINE', "SNAPDEX_HOME", "SNAPDEX_ALLOWED_SIGNERS""#));
}

#[test]
fn doctor_makes_a_call_in_the_hosts_folder_with_the_entrys_variables() {
    let project = Project::new(CART);
    project.write("../home/.keep", "");
    project.write("../other/a.py", "");
    let with = |path: &str, host: &str, mut entry: Value| {
        entry["command"] = json!(OWN);
        project.write(path, json!({"mcpServers": {"snapdex": entry}}).to_string());
        let found = verdict(&project, host, &[]);
        fs::remove_file(project.root().join(path)).unwrap();
        found
    };
    assert_verdict(with(".cursor/mcp.json", "cursor", json!({"args": ["serve"]})), "failed", "never indexed unasked");
    let gemini = |entry| with(".gemini/settings.json", "gemini", entry);
    assert_verdict(gemini(json!({"args": ["serve"], "cwd": "../other"})), "warning", "while this folder's is");
    assert_verdict(gemini(json!({"args": ["serve"], "env": {"SNAPDEX_ALLOWED_SIGNERS": "gone"}})), "failed", "gone");
    assert_verdict(gemini(json!({"args": ["serve"], "env": {"PATH": "."}})), "ok", "tried without its PATH");
    for tool in ["search", "health"] {
        assert_verdict(gemini(json!({"args": ["serve", "--tools", tool]})), "ok", "answers a call");
    }
    project.stdout(&["setup", "vscode", "--user"]);
    assert_verdict(verdict(&project, "vscode", &[]), "warning", "only if vscode fills in");
}

#[test]
fn a_server_that_starts_in_the_home_folder_finds_the_project_or_says_how() {
    let project = Project::indexed(CART);
    project.write("../home/diary.md", "total\n");
    let search = |arguments: &[&str], folder: &str, named: Option<&str>| {
        let mut command = project.command(&[&["serve"], arguments].concat());
        command
            .current_dir(project.beside(folder))
            .envs(named.map(|name| ("CLAUDE_PROJECT_DIR", project.beside(name))));
        let mut client = Client::spawn(command);
        client.initialize("2025-06-18");
        client.call("search", json!({"query": "total"})).to_string()
    };
    for arguments in [&[][..], &["--worktree", "${workspaceFolder}"]] {
        assert!(search(arguments, "home", Some("repo")).contains("cart.py"));
        assert!(search(arguments, "repo", Some("home")).contains("cart.py"));
        assert!(search(arguments, "home", None).contains("run `snapdex setup` in the project"));
    }
}

#[test]
fn the_users_files_go_where_the_host_looks_and_none_into_the_project() {
    let project = Project::new("");
    let setup = |arguments: &[&str], variable: &str| {
        let mut command = project.command(&[&["setup", "--user", "--skill", "--json"], arguments].concat());
        let report: Value =
            serde_json::from_str(&Run::of(command.env(variable, project.beside("moved"))).stdout).unwrap();
        let start = project.beside("").to_str().unwrap().len();
        let path = |change: &Value| change["path"].as_str().unwrap()[start..].replace('\\', "/");
        Vec::from_iter(report["changes"].as_array().unwrap().iter().map(path)).join(" ")
    };
    let claude = "moved/.claude.json moved/skills/snapdex/SKILL.md moved/settings.json";
    assert_eq!(setup(&["claude-code", "--edit-hook"], "CLAUDE_CONFIG_DIR"), claude);
    assert_eq!(setup(&["claude-code", "--remove"], "CLAUDE_CONFIG_DIR"), claude);
    assert_eq!(
        setup(&["gemini"], "GEMINI_CLI_HOME"),
        "moved/.gemini/settings.json moved/.agents/skills/snapdex/SKILL.md"
    );
    assert_eq!(setup(&["claude-code"], "GEMINI_CLI_HOME"), "home/.claude.json home/.claude/skills/snapdex/SKILL.md");
}
