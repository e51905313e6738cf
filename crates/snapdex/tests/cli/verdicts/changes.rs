//! `review` of what takes something away.

use std::fs;

use serde_json::Value;

use super::{APPLICATION, ask, places};
use crate::support::Project;

fn committed() -> Project {
    let project = Project::committed(APPLICATION);
    project.stdout(&["index", "--model", "none"]);
    project
}

fn rules(review: &Value) -> Vec<&str> {
    review["reasons"].as_array().unwrap().iter().map(|reason| reason["rule"].as_str().unwrap()).collect()
}

#[test]
fn a_file_that_is_still_imported_breaks_when_it_goes() {
    let project = committed();
    project.write("shop/report.py", "from shop import orphan\n");
    project.commit("Ada", "Import a module whole");
    for (path, importer) in [("web/ui/Tag.vue", "web/ui/Row.vue:2"), ("shop/orphan.py", "shop/report.py:1")] {
        for moved_to in [None, Some(path.replace('.', "_new."))] {
            project.git(&match &moved_to {
                Some(new) => vec!["mv", path, new],
                None => vec!["rm", "-q", path],
            });
            let review = ask(&project, &["review"]);
            assert_eq!(review["risk"], "high", "{review}");
            assert_eq!(Vec::from_iter(places(&review, |row| row["status"] == "broken")), [importer]);
            project.git(&["reset", "-q", "--hard"]);
        }
    }
}

#[test]
fn a_file_that_a_string_names_is_missed_there() {
    let project = committed();
    fs::remove_file(project.root().join("templates/cart/summary.html")).unwrap();
    project.write("pages.yaml", "page: cart/summary.html\n");
    let review = ask(&project, &["review"]);
    assert!(places(&review, |row| row["status"] == "broken").contains("shop/models.py:15"), "{review}");
    assert!(places(&review, |row| row["why"] == "path").contains("pages.yaml:1"), "{review}");
}

#[test]
fn the_callers_of_a_removed_override_run_other_code() {
    let project = Project::committed(
        "//- /a.py\nclass Base:\n    def _run(self): ...\nclass Fast(Base):\n    size = 1\n    def _run(self): ...\nFast()._run()\n",
    );
    project.stdout(&["index", "--model", "none"]);
    project.edit("a.py", "    size = 1\n    def _run(self): ...", "    size = 1\n");
    let review = ask(&project, &["review"]);
    assert_eq!(
        (review["risk"].as_str(), Vec::from_iter(places(&review, |row| row["status"] == "affected"))),
        (Some("medium"), vec!["a.py:6".to_owned()])
    );
}

#[test]
fn a_removal_is_low_only_if_nothing_may_reach_it() {
    let project = committed();
    for (path, line, rule) in [
        ("app/models/member.rb", "  def tidy_name; end # used\n", "unresolved_uses"),
        ("shop/models.py", "    def handle_refund(self): return 1  # used\n", "reachable"),
        ("shop/models.py", "    def _leftover(self): return 2  # unused\n", "contained"),
    ] {
        project.edit(path, line, "");
        let review = ask(&project, &["review"]);
        assert!(rules(&review).contains(&rule), "{review}");
        project.git(&["checkout", "-q", "."]);
    }
}
