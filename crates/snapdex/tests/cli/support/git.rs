//! Git, run so that the same steps give the same commit ids.

use std::process::Command;

use super::{Project, Run};

impl Project {
    /// As [`new`](Self::new), with one commit.
    pub fn committed(fixture: &str) -> Self {
        let project = Self::new(fixture);
        project.commit("Ada", "Start");
        project
    }

    /// Runs `git` in the repository, whether or not it succeeds.
    pub fn try_git(&self, arguments: &[&str]) -> Run {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        command.env("GIT_CONFIG_GLOBAL", self.beside("no-config")).env("GIT_CONFIG_NOSYSTEM", "1");
        command.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2024-03-01T12:00:00Z")));
        Run::of(command.current_dir(self.root()))
    }

    /// The output of a run of `git` that must succeed.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let run = self.try_git(arguments);
        assert_eq!(run.code, 0, "{arguments:?}: {run:#?}");
        run.stdout
    }

    /// Commits every file, in a new repository on the branch `main` if there is none.
    #[track_caller]
    pub fn commit(&self, author: &str, message: &str) {
        if !self.root().join(".git").exists() {
            self.git(&["init", "-b", "main"]);
        }
        let author = format!("--author={author} <{}@example.com>", author.to_lowercase());
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", &author, "-m", message]);
    }
}
