//! Files that pass on the names of many others.

use crate::fixture::{Project, check};

/// `each` for the numbers below `count`, with `N` standing for the number.
fn numbered(count: usize, each: &str) -> String {
    (0..count).map(|number| each.replace('N', &number.to_string())).collect()
}

fn barrel(count: usize) -> String {
    let modules = numbered(count, "//- /lib/mN.ts\nexport function fN() {}\n");
    format!("{modules}//- /lib/index.ts\n{}", numbered(count, "export * from './mN';\n"))
}

#[test]
fn a_barrel_passes_on_what_its_modules_and_their_barrels_export() {
    check(&format!(
        "{}export * from './deep';
//- /lib/deep/index.ts
export * from './inner';
export * from '..';
//- /lib/deep/inner.ts
export function far() {{}}
export function f3() {{}}
function hidden() {{}}
//- /app.ts
import {{ f3, f7, far, hidden }} from './lib';
  f3();
//^ lib/m3.ts:f3
  f7();
//^ lib/m7.ts:f7
  far();
//^ lib/deep/inner.ts:far
  hidden();
//^ unresolved
",
        barrel(8)
    ));
}

#[test]
fn star_imports_lead_through_a_package_that_has_many() {
    let modules = numbered(8, "//- /lib/mN.py\ndef fN(): ...\n");
    check(&format!(
        "{modules}//- /lib/__init__.py
{}def own():
    f2()
#   ^ lib/m2.py:f2
//- /app.py
from lib import *
def run():
    f5()
#   ^ lib/m5.py:f5
    len([])
#   ^ external
",
        numbered(8, "from .mN import *\n")
    ));
}

#[test]
fn what_an_importer_records_does_not_grow_with_the_barrel() {
    let [few, many] = [10, 100].map(|count| {
        let project = Project::parse(&format!("//- /app.ts\nimport {{ f3 }} from './lib';\nf3();\n{}", barrel(count)));
        project
            .resolve()
            .into_iter()
            .find(|edges| edges.references.iter().any(|it| it.name == "f3"))
            .unwrap()
            .lookups
            .len()
    });
    assert_eq!(few, many);
}
