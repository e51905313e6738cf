//! `go test`.

use crate::profile::modules::split_path;
use crate::profile::{Command, Project, TestFile};

/// The tags that the system sets. To give one by hand would build the wrong files.
const SYSTEM_TAGS: &str = "aix android arm arm64 amd64 386 cgo darwin dragonfly freebsd gc gccgo ignore illumos ios js \
    linux netbsd openbsd plan9 ppc64 ppc64le race riscv64 s390x solaris unix wasip1 wasm windows";

pub(crate) fn command(project: &dyn Project, file: &TestFile) -> Option<Command> {
    let root = project.nearest(file.path, "go.mod").unwrap_or_default();
    let mut command = Command::new(root, "go test");
    // Without its tags a file is not built, and the command would pass with no test run.
    let text = project.text(file.path)?;
    let constraint = text.lines().find_map(|line| line.strip_prefix("//go:build ")).unwrap_or_default();
    let is_own = |tag: &&str| {
        tag.starts_with(char::is_alphabetic) && !tag.starts_with("go1") && !SYSTEM_TAGS.split(' ').any(|it| it == *tag)
    };
    let tags = Vec::from_iter(constraint.split([' ', '(', ')', '&', '|']).filter(is_own));
    if !tags.is_empty() {
        command = command.with(["-tags", &tags.join(",")]);
    }
    command = command.with([format!("./{}", split_path(&file.path[root.len()..]).0)]);
    Some(
        match file
            .few(|test| test.container.is_empty() && test.name != "TestMain" && !test.name.starts_with("Benchmark"))
        {
            Some(tests) => {
                command.with(["-run", &format!("^({})$", Vec::from_iter(tests.iter().map(|test| test.name)).join("|"))])
            }
            None => command,
        },
    )
}
