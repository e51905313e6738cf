//! `setup`, `doctor`, `init` and `completions`.

use serde_json::{Value, json};

use crate::support::{CART, Project, contents};

const HOSTS: [&str; 7] = ["claude-code", "codex", "cursor", "vscode", "windsurf", "gemini", "jetbrains"];

fn checks(project: &Project) -> (i32, Vec<Value>) {
    let run = project.run(&["doctor", "--json"]);
    (run.code, serde_json::from_str::<Value>(&run.stdout).unwrap()["checks"].as_array().unwrap().clone())
}

#[test]
fn every_host_gets_an_entry_that_starts_a_server() {
    let project = Project::new(CART);
    assert!(project.error(&["setup"]).contains("Name one: claude-code, codex"));
    project.stdout(&["index"]);
    for host in HOSTS {
        assert_eq!(project.json(&["setup", host])["changes"][0]["action"], "create", "{host}");
    }
    assert_eq!(project.json(&["setup"])["changes"], json!([]));
    let (code, checks) = checks(&project);
    let passed: Vec<_> = checks.iter().filter(|check| check["status"] == "ok").map(|check| &check["name"]).collect();
    assert!(code == 0 && passed.ends_with(&HOSTS.map(Value::from).each_ref()), "{checks:#?}");
    assert_eq!(project.json(&["setup", "--remove"])["changes"].as_array().unwrap().len(), HOSTS.len());
}

#[test]
fn other_settings_and_comments_stay_through_adding_and_removing() {
    let json = "\u{feff}{\r\n  // mine\r\n  \"servers\": {\r\n    \"other\": {\"command\": \"x\"} /* too */\r\n  },\r\n  \"inputs\": []\r\n}\r\n";
    let toml = "# mine\nmodel = 'm'\n\n[mcp_servers.other] # too\ncommand = 'x'\n";
    for (host, path, text) in [("vscode", ".vscode/mcp.json", json), ("codex", ".codex/config.toml", toml)] {
        let project = Project::new("");
        project.write(path, text);
        assert!(project.stdout(&["setup", host, "--dry-run"]).contains("serve"));
        assert_eq!(project.read(path), text);
        project.stdout(&["setup", host]);
        let added = project.read(path);
        assert!(["mine", "too", "other", "snapdex"].iter().all(|part| added.contains(part)), "{added}");
        project.stdout(&["setup", host, "--remove"]);
        assert_eq!(project.read(path), text);
    }
}

#[test]
fn escapes_in_settings_are_read_and_kept() {
    let (project, escaped) = (Project::new(""), r#""\ud83d\ude00 C:\\new \"x\"""#);
    project.write(".mcp.json", format!(r#"{{"mcpServers": {{"other": {{"command": {escaped}}}}}}}"#));
    project.write(".claude/settings.json", format!("{{{escaped}: 1}}"));
    project.stdout(&["setup", "claude-code", "--edit-hook"]);
    for path in [".mcp.json", ".claude/settings.json"] {
        let text = project.read(path);
        assert!(text.contains(escaped) && text.contains("snapdex"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_path_with_a_backslash_and_a_quote_is_escaped_once() {
    let (project, name) = (Project::new(""), r#"a\n"b"#);
    project.write(format!("{name}/README.md"), "Words.\n");
    let run = crate::support::Run::of(project.command(&["setup", "jetbrains"]).current_dir(project.root().join(name)));
    assert_eq!(run.code, 0, "{run:?}");
    let settings: Value = serde_json::from_str(&project.read(&format!("{name}/.junie/mcp/mcp.json"))).unwrap();
    let arguments = settings["mcpServers"]["snapdex"]["args"].as_array().unwrap();
    assert!(arguments.iter().any(|argument| argument.as_str().unwrap().ends_with(name)), "{settings}");
}

#[cfg(unix)]
#[test]
fn an_edited_file_keeps_its_permissions_whatever_the_umask() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new("//- /.mcp.json\n{}\n");
    let path = project.root().join(".mcp.json");
    for (mode, more) in [(0o666, &[][..]), (0o600, &["--remove"])] {
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        assert_eq!(project.json(&[&["setup", "claude-code"], more].concat())["changes"][0]["action"], "update");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_file_that_cannot_be_edited_stops_every_change() {
    for broken in ["{\"mcpServers\": {", "[]", "{\"mcpServers\": 3}"] {
        let project = Project::new("//- /.cursor/rules.md\n");
        project.write(".gemini/settings.json", broken);
        let before = contents(&project.root());
        assert!(project.error(&["setup"]).contains("Nothing was changed"), "{broken}");
        assert_eq!(contents(&project.root()), before);
    }
}

#[test]
fn extras_come_only_when_asked_and_go_with_remove() {
    let project = Project::new(CART);
    project.git(&["init"]);
    let own_hook = "#!/bin/sh\nexec echo mine\n";
    project.write(".git/hooks/post-merge", own_hook);
    let count = |arguments: &[&str]| {
        project.json(&[&["setup", "--no-index"], arguments].concat())["changes"].as_array().unwrap().len()
    };
    assert_eq!(count(&["claude-code"]), 1);
    let everything = ["claude-code", "--skill", "--git-hooks", "--edit-hook"];
    assert_eq!((count(&everything), count(&everything)), (6, 0));
    assert!(project.read(".git/hooks/post-merge").ends_with("# added by snapdex setup\nexec echo mine\n"));
    let settings: Value = serde_json::from_str(&project.read(".claude/settings.json")).unwrap();
    assert!(settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap().ends_with(" edit-hook"));

    // The hook's own output is discarded, but a descriptor that it inherits stays open until `index` ends.
    #[cfg(unix)]
    {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", ".git/hooks/post-commit 3>&1"]).current_dir(project.root());
        shell.env("SNAPDEX_HOME", project.beside("store")).env("SNAPDEX_MODEL", "none").output().unwrap();
        assert_eq!(project.json(&["status"])["freshness"], "fresh");
    }
    assert_eq!(count(&["--remove"]), 7);
    assert_eq!(project.read(".git/hooks/post-merge"), own_hook);
    assert!(
        !project.root().join(".git/hooks/post-commit").exists()
            && !project.read(".claude/settings.json").contains("snapdex")
    );
}

#[test]
fn doctor_gives_the_fix_for_each_failure_and_runs_no_other_program() {
    let project = Project::new(CART);
    let entry =
        |command: &str, args: Value| json!({"mcpServers": {"snapdex": {"command": command, "args": args}}}).to_string();
    project.write(".mcp.json", entry("git", json!(["init", "ran"])));
    project.write(".cursor/mcp.json", entry("/gone/snapdex", json!(["serve"])));
    project.write(".gemini/settings.json", entry(env!("CARGO_BIN_EXE_snapdex"), json!(["serve", "--no-such-flag"])));
    let (code, checks) = checks(&project);
    let failure = |name: &str| {
        let check = checks.iter().find(|check| check["name"] == name && check["status"] == "failed");
        check.unwrap_or_else(|| panic!("{name}: {checks:#?}"))["detail"].to_string()
    };
    assert_eq!(code, 1);
    let snapshot = checks.iter().find(|check| check["name"] == "snapshot").unwrap();
    assert!(snapshot["status"] == "warning" && snapshot["detail"].to_string().contains("Run `snapdex index`"));
    assert!(failure("claude-code").contains("was not tried") && !project.root().join("ran").exists());
    assert!(failure("cursor").contains("snapdex setup cursor"));
    assert!(failure("gemini").contains("--no-such-flag"));
}

#[cfg(unix)]
#[test]
fn doctor_warns_of_a_git_that_is_too_old() {
    let project = Project::new(CART);
    for (version, status) in [("2.9.5", "warning"), ("2.30.0", "ok"), ("2.39.5 (Apple Git-154)", "ok"), ("3.0", "ok")] {
        std::fs::write(project.beside("git"), format!("#!/bin/sh\necho 'git version {version}'\n")).unwrap();
        std::fs::set_permissions(project.beside("git"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let run = crate::support::Run::of(project.command(&["doctor", "--json"]).env("PATH", project.beside("")));
        let report = serde_json::from_str::<Value>(&run.stdout).unwrap();
        let check = report["checks"].as_array().unwrap().iter().find(|check| check["name"] == "git").unwrap();
        assert!(check["status"] == status && check["detail"].to_string().contains(version), "{check}");
    }
}

#[test]
fn init_writes_settings_or_a_workspace_that_index_reads() {
    let project = Project::new("//- /one/a.py\n//- /owner/it's \"two\"/b.py\n");
    for folder in ["one", "owner/it's \"two\""] {
        project.git(&["init", folder]);
    }
    assert_eq!(project.json(&["init", "one"])["repositories"], json!([]));
    assert_eq!(project.json(&["init"])["repositories"], json!(["one", "owner/it's \"two\""]));
    assert!(project.error(&["init"]).contains("exists already"));
    let uncommented =
        |line: &str| line.strip_prefix("# ").filter(|line| line.contains(" = ")).unwrap_or(line).to_owned() + "\n";
    project.write("one/snapdex.toml", String::from_iter(project.read("one/snapdex.toml").lines().map(uncommented)));
    assert_eq!(project.json(&["index", "--workspace", "snapdex.toml"])["repositories"][0]["name"], "acme/shop");
}

#[test]
fn completions_know_the_tools_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Project::new("").stdout(&["completions", shell]).contains("max-tokens"), "{shell}");
    }
}
