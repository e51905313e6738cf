use std::fs;
use std::path::Path;

use expect_test::expect_file;

use crate::fixture::Project;

/// Each framework's fixture lies beside its rules, with the routes and the edges that it should give.
#[test]
fn each_framework_wires_its_fixture() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../frameworks/fixtures");
    let is_wired = |summary: &snapdex_frameworks::Summary| summary.gives != ["entry points"];
    for summary in snapdex_frameworks::summaries().into_iter().filter(is_wired) {
        let path = folder.join(summary.file).with_extension("txt");
        let project = Project::parse(&fs::read_to_string(&path).unwrap_or_else(|_| panic!("no {}", path.display())));
        let wiring = project.wiring();
        assert_ne!(wiring, "", "{}", summary.file);
        expect_file![path.with_extension("expected")].assert_eq(&wiring);
        project.assert_lookups_cover_edits();
    }
}

#[test]
fn functions_that_are_only_named_like_a_frameworks_give_nothing() {
    let project = Project::parse(
        r#"
//- /web.py
class App:
    def route(self, path): ...
app = App()
def path(pattern, view): ...
@app.route("/users")
def users(): ...
urlpatterns = [path("users/", users)]
//- /cache.js
const router = { get(key, done) {} };
router.get('/users', () => {});
module.exports = (app) => app.get('/users', () => {});
//- /pages/index.tsx
export default function Home() {}
//- /Users.cs
class UsersController { public void List() {} }
//- /main.go
package main
func main() { r.Get("/users", main) }
"#,
    );
    assert_eq!(project.wiring(), "");
}
