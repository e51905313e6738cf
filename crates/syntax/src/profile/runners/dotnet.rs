//! `dotnet test`.

use crate::profile::command::{argument, folders_around};
use crate::profile::modules::stem;
use crate::profile::{Command, Project, TestFile};

pub(crate) fn command(project: &dyn Project, file: &TestFile) -> Option<Command> {
    let is_project = |path: &String| [".csproj", ".fsproj"].iter().any(|ending| path.ends_with(ending));
    let own = folders_around(file.path).find_map(|folder| project.paths(folder).into_iter().find(is_project));
    // A test's full name has its class, which need not be named as its file is.
    let mut classes = Vec::from_iter(file.tests.iter().filter_map(|test| test.container.rsplit('.').next()));
    classes.retain(|class| !class.is_empty());
    classes.sort_unstable();
    classes.dedup();
    classes.extend(classes.is_empty().then(|| stem(file.path)));
    let filter = Vec::from_iter(classes.iter().map(|class| format!("FullyQualifiedName~{class}."))).join("|");
    Some(Command::new("", "dotnet test").with(own.map(|path| argument(&path))).with(["--filter", &filter]))
}
