//! Once signers are set, only what they signed is used.

use std::fs;

use serde_json::json;

use super::{Builder, assert_failed, text};
use crate::support::Run;

#[test]
fn origin_is_checked_only_when_signers_are_set() {
    let builder = Builder::new();
    builder.sign();
    assert!(builder.project.stdout(&["verify"]).contains("its origin was not"));
    let report = builder.project.json(&["verify", "--allowed-signers", "../signers"]);
    assert_eq!(report["signer"]["principals"], "ci@example.com");
    builder.project.stdout(&["read", "Cart.total", "--allowed-signers", "../signers"]);
    assert!(builder.project.error(&["verify", "--allowed-signers", "../absent"]).contains("absent"));
}

#[test]
fn every_command_refuses_a_missing_foreign_or_borrowed_signature() {
    let builder = Builder::new();
    let project = &builder.project;
    let borrowed = fs::read(builder.sign().join("manifest.json.sig")).unwrap();
    builder.commit("refund");
    let signature = builder.sign().join("manifest.json.sig");
    let damages: [(&dyn Fn(), _); 3] = [
        (&|| fs::remove_file(&signature).unwrap(), "has no signature"),
        (&|| drop(project.stdout(&["sign", "--key", "../other-key"])), "is no allowed signer"),
        (&|| fs::write(&signature, &borrowed).unwrap(), "does not match its manifest"),
    ];
    for (damage, cause) in damages {
        damage();
        project.stdout(&["publish", "--to", "../registry"]);
        project.stdout(&["bundle", "--out", "../bundle"]);
        for (line, code) in [
            ("verify", 1),
            ("fetch --from ../registry --out ../out", 1),
            ("import ../bundle --out ../out", 1),
            ("serve", 2),
            ("search total", 2),
        ] {
            let mut command = project.command(&Vec::from_iter(line.split(' ')));
            assert_failed(&Run::of(command.env("SNAPDEX_ALLOWED_SIGNERS", &builder.signers)), code, cause);
        }
        assert!(!project.beside("out").exists());
    }
}

#[test]
fn a_running_server_refuses_an_unsigned_successor() {
    let builder = Builder::new();
    builder.sign();
    let mut client = builder.project.connect(&["--allowed-signers", "../signers"]);
    let mut ask = || client.call("search", json!({"query": "total"})).to_string();
    assert!(ask().contains("shop/cart.py"));
    builder.commit("refund");
    builder.project.stdout(&["index", "--model", "none"]);
    assert!(ask().contains("has no signature"));
    builder.sign();
    assert!(ask().contains("shop/cart.py"));
}

#[test]
fn the_key_may_be_in_the_environment_and_is_never_printed() {
    let builder = Builder::new();
    let project = &builder.project;
    project.stdout(&["index", "--model", "none"]);
    assert!(project.error(&["sign"]).contains("SNAPDEX_SIGNING_KEY"));
    let key = fs::read_to_string(project.beside("key")).unwrap();
    let sign = |key: &str| Run::of(project.command(&["sign"]).env("SNAPDEX_SIGNING_KEY", key));
    let (cut, as_path) = (sign(&key[..200]), project.run(&["sign", &format!("--key={key}")]));
    assert_failed(&cut, 2, "not an OpenSSH private key");
    assert!([cut, as_path].iter().all(|run| !run.stderr.contains(key.lines().nth(1).unwrap())));
    assert_eq!(sign(key.replace('\n', "\r\n").trim_end()).code, 0);
    project.stdout(&["verify", "--allowed-signers", "../signers"]);
}

#[test]
fn a_damaged_snapshot_is_neither_signed_nor_sent() {
    let builder = Builder::new();
    let folder = builder.sign();
    let damaged = super::manifest(&folder)["files"][0]["path"].as_str().unwrap().to_owned();
    fs::write(folder.join(&damaged), "x").unwrap();
    for [command, flag, value] in
        [["sign", "--key", "../key"], ["publish", "--to", "../r"], ["bundle", "--out", "../r"]]
    {
        assert_failed(&builder.project.run(&[command, &text(&folder), flag, value]), 1, "truncated");
    }
    assert!(!builder.project.beside("r").exists());
}
