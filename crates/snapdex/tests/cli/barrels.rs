//! Those who import through a large barrel follow changes to what is behind it.

use crate::support::Project;

#[test]
fn a_change_behind_a_barrel_reaches_its_importers() {
    let project = Project::new("//- /app.ts\nimport { wanted } from './lib';\nwanted();\n");
    (0..9).for_each(|number| project.write(format!("lib/m{number}.ts"), format!("export function f{number}() {{}}\n")));
    project.write("lib/index.ts", String::from_iter((0..10).map(|number| format!("export * from './m{number}';\n"))));
    project.write("lib/inner.ts", "export function wanted() {}\n");
    project.stdout(&["index"]);
    let callers = |symbol| project.json(&["graph", "callers", symbol])["results"][0]["confidence"].clone();
    for (path, text, symbol) in [
        ("lib/m9.ts", "export function wanted() {}\n", "lib/m9.ts:wanted"),
        ("lib/m9.ts", "export * from './inner';\n", "lib/inner.ts:wanted"),
        ("lib/m2.ts", "export function wanted() {}\n", "lib/m2.ts:wanted"),
    ] {
        project.write(path, text);
        assert_eq!(callers(symbol), "resolved", "{text} in memory");
        assert_eq!(project.json(&["index"])["repositories"][0]["mode"], "delta");
        assert_eq!(callers(symbol), "resolved", "{text} in a delta");
    }
}
