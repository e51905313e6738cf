//! `--out` replaces only what is of its own kind.

use crate::support::{CART, Project, contents};

#[test]
fn each_command_replaces_its_own_kind_and_no_other() {
    let project = Project::committed(CART);
    project.stdout(&["index", "--model", "none"]);
    project.stdout(&["publish", "--to", "../registry"]);
    project.stdout(&["bundle", "--out", "../kept.tar.zst"]);
    project.stdout(&["index", "--out", "../kept"]);
    project.write("../out/source.py", "def f(): pass\n");
    project.write("../out/page.html", "<!doctype html><title>Health of the nation</title>");
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all("shop", project.root().join("shop")).unwrap();
    project.write("../out/other.tar.zst", zstd::bulk::compress(&archive.into_inner().unwrap(), 1).unwrap());
    project.write("../out/folder/notes.txt", "mine");
    let commands: [(&[&str], &str); 6] = [
        (&["report"], "report"),
        (&["bundle"], "bundle"),
        (&["index"], "snapshot"),
        (&["link", "../kept"], "snapshot"),
        (&["fetch", "--from", "../registry"], "snapshot"),
        (&["import", "../kept.tar.zst"], "snapshot"),
    ];
    for (command, kind) in commands.iter().chain(&commands) {
        project.stdout(&[command, &["--out", &format!("../out/{kind}")][..]].concat());
    }
    let before = contents(&project.beside("out"));
    for (command, kind) in commands {
        let all = ["source.py", "page.html", "other.tar.zst", "folder", "report", "bundle", "snapshot"];
        for other in all.into_iter().filter(|other| *other != kind) {
            assert!(project.error(&[command, &["--out", &format!("../out/{other}")]].concat()).contains("--out"));
        }
    }
    assert!(contents(&project.beside("out")) == before);
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_is_judged_by_what_it_leads_to() {
    let project = Project::committed(CART);
    project.stdout(&["index", "--model", "none"]);
    for command in ["report", "bundle"] {
        let (link, out) = (project.beside(command), format!("../{command}"));
        std::os::unix::fs::symlink("target", &link).unwrap();
        project.write("../target", "mine");
        assert!(project.error(&[command, "--out", &out]).contains("left as it is"));
        project.write("../target", "");
        project.stdout(&[command, "--out", &out]);
        assert!(link.is_symlink() && link.metadata().unwrap().len() > 0);
    }
}
