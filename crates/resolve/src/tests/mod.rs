//! What holds in every language: recorded lookups, and limits.

mod assumed;
mod handlers;
mod hubs;
mod passed_on;
mod presumed;
mod unnamed;

use fastrand::Rng;
use snapdex_model::{ReferenceKind, Target};

use crate::changed_lookups;
use crate::fixture::{Project, assert_lookups_cover, check};

const MODULES: &[&str] = &["a", "b", "c", "pkg", "pkg.d", "src.a"];
const CLASSES: &[&str] = &["A", "B", "C"];
const FUNCTIONS: &[&str] = &["make", "do_it", "get_one"];

/// A top-level statement whose names collide with those of other statements and files.
fn statement(rng: &mut Rng) -> String {
    let mut pick = |names: &[&'static str]| names[rng.usize(..names.len())];
    let (module, class, base) = (pick(MODULES), pick(CLASSES), pick(CLASSES));
    let (function, other) = (pick(FUNCTIONS), pick(FUNCTIONS));
    match rng.u8(..10) {
        0 => format!("from {module} import *"),
        1 => format!("from {module} import {class}, {function} as {other}"),
        2 => format!("import {module}\n{module}.{function}().{other}()"),
        3 => format!("class {class}({base}):\n    def {function}(self): return self.{other}()"),
        4 => format!("class {class}:\n    def {function}(self) -> '{base}': ...\n    field = {other}()"),
        5 => format!("def {function}(): return {class}()"),
        6 => format!("def {function}(given) -> list[{class}]: given.{other}()"),
        7 => format!("{class} = {base}"),
        8 => format!("{class}().field.{function}().{other}()"),
        _ => format!("def use(): {function}()[0].{other}(), {function}().{other}()"),
    }
}

#[test]
fn every_edit_that_changes_edges_changes_a_recorded_lookup() {
    let paths = ["a.py", "b.py", "c.py", "pkg/__init__.py", "pkg/d.py", "src/a.py"];
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut files = paths.map(|_| (0..6).map(|_| statement(&mut rng)).collect::<Vec<_>>());
        let project = |files: &[Vec<String>]| {
            let present = paths.iter().zip(files).filter(|(_, statements)| !statements.is_empty());
            let text = present.map(|(path, statements)| format!("//- {path}\n{}\n", statements.join("\n")));
            Project::parse(&text.collect::<String>())
        };
        let mut before = project(&files);
        for _ in 0..15 {
            let file = &mut files[rng.usize(..paths.len())];
            match rng.u8(..8) {
                0 => file.clear(),
                1..4 if !file.is_empty() => _ = file.remove(rng.usize(..file.len())),
                _ => file.insert(rng.usize(..=file.len()), statement(&mut rng)),
            }
            let after = project(&files);
            assert_lookups_cover(&before, &after);
            before = after;
        }
    }
}

#[test]
fn an_edit_touches_only_the_files_that_asked_for_what_changed() {
    let project = |second_result: &str| {
        Project::parse(&format!(
            "//- lib.py\nclass Kit:\n  def first(self): return 1\n  def second(self): return {second_result}\n\
             //- one.py\nfrom lib import Kit\nKit().first().real\n\
             //- two.py\nfrom lib import Kit\nKit().second().real\n"
        ))
    };
    let (before, after) = (project("1"), project("Kit()"));
    let changed = changed_lookups("lib.py", before.outline_at("lib.py"), after.outline_at("lib.py"));
    let edges = before.resolve();
    let is_touched = edges.iter().map(|edges| edges.lookups.iter().any(|key| changed.contains(key)));
    assert_eq!(is_touched.collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_long_chain_is_resolved_to_its_end() {
    let chain = ".step()".repeat(1_000);
    check(&format!(
        "//- app.py\nclass Chain:\n  def step(self) -> 'Chain': ...\n(Chain(){chain}\n  .step())\n#  ^^^^ Chain.step\n"
    ));
}

#[test]
fn a_chain_of_definitions_too_deep_to_follow_is_unresolved() {
    let links: String = (0..3_000).map(|link| format!("def f{link}(): return f{}()\n", link + 1)).collect();
    check(&format!(
        "//- lib.py\nclass End:\n  def run(self): ...\n{links}def f3000(): return End()\n\
         //- app.py\nimport lib\nlib.f0().run()\n#        ^^^ unresolved\n"
    ));
}

#[test]
fn a_site_that_would_take_too_long_leaves_the_next_one_alone() {
    let doublings: String = (0..80).map(|step| format!("  v{} = twice(v{step}); v{step}.x()\n", step + 1)).collect();
    check(&format!(
        "//- app.py\ndef twice[T](one: T) -> tuple[T, T]: ...\ndef huge[U](v0: U):\n{doublings}  return v80\n\
         huge(1).x()\nhuge(2)\n#^^^ huge\n"
    ));
}

#[test]
fn a_name_is_found_behind_a_thousand_stars() {
    let stars: String = (0..1_000).map(|module| format!("from m{module} import *\n")).collect();
    check(&format!("//- m999.py\ndef last(): ...\n//- app.py\n{stars}last()\n#^^^ m999.py:last\n"));
}

#[test]
fn a_go_type_implements_any_number_of_interfaces() {
    // Half of the interfaces share their longest method, and differ in a second that only one type has.
    let file = |n: usize| {
        format!(
            "//- p/f{n:03}.go\npackage p\ntype I{n} interface {{ Shutdown() }}\ntype J{n} interface {{ Shutdown(); M{n}() }}\n\
             type T{n} struct{{}}\nfunc (T{n}) Shutdown() {{}}\nfunc (T{n}) M{n}() {{}}\n"
        )
    };
    for edges in Project::parse(&(0..100).map(file).collect::<String>()).resolve() {
        assert_eq!(edges.references.iter().filter(|site| site.kind == ReferenceKind::Implements).count(), 101);
    }
}

#[test]
fn an_override_too_far_up_to_find_is_a_candidate() {
    let chain: String = (0..200).map(|level| format!("class C{}(C{level}): ...\n", level + 1)).collect();
    check(&format!(
        "//- app.py\nclass C0:\n  def run(self): ...\n{chain}class Last(C200):\n  def run(self): ...\n#     ^^^ unresolved\n"
    ));
}

#[test]
fn the_methods_of_a_go_type_in_too_many_files_may_implement_any_namesake() {
    let files: String = (0..100).map(|n| format!("//- p/f{n:03}.go\npackage p\nfunc (Client) M{n}() {{}}\n")).collect();
    let types = "//- p/a.go\npackage p\ntype Client struct{}\ntype Last interface { M98(); M99() }\n";
    let edges = Project::parse(&format!("{types}{files}")).resolve();
    let overrides = edges[100].references.iter().filter(|site| site.kind == ReferenceKind::Overrides);
    assert_eq!(
        Vec::from_iter(overrides.map(|site| (site.name.as_str(), &site.target))),
        [("M99", &Target::Unresolved)]
    );
}
