//! RSpec, and Minitest with or without Rails.

use crate::profile::modules::stem;
use crate::profile::testing::has_any;
use crate::profile::{Command, Project, TestFile};

pub(crate) fn command(project: &dyn Project, &TestFile { path, .. }: &TestFile) -> Option<Command> {
    let name = stem(path);
    if !(name.ends_with("_spec") || name.ends_with("_test") || (name.starts_with("test_") && name != "test_helper")) {
        return None;
    }
    let bundle = project.nearest(path, "Gemfile");
    let folder = bundle.or_else(|| project.nearest(path, ".rspec")).unwrap_or_default();
    let text = |path: &str| project.text(&format!("{folder}{path}"));
    let bundled = |program: &str| if bundle.is_some() { format!("bundle exec {program}") } else { program.to_owned() };
    // Minitest has specs too.
    let sources = [project.text(path), text("spec/spec_helper.rb")].into_iter().flatten().collect::<String>();
    let is_minitest = has_any(&sources, &["minitest/autorun", "minitest/spec"]) && !sources.contains("RSpec.");
    Some(if name.ends_with("_spec") && !is_minitest {
        Command::on_file(folder, &bundled("rspec"), path)
    } else if text("bin/rails").is_some() {
        Command::on_file(folder, "bin/rails test", path)
    } else {
        let helpers = if name.ends_with("_spec") { "-Ispec" } else { "-Itest" };
        Command::on_one_file(folder, &format!("{} -Ilib {helpers}", bundled("ruby")), path)
    })
}
