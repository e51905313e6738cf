//! PHPUnit and Pest.

use serde_json::Value;

use crate::profile::{Command, Project, TestFile};

/// Before its version 10, PHPUnit runs only the first of several files.
pub(crate) fn command(project: &dyn Project, &TestFile { path, .. }: &TestFile) -> Option<Command> {
    path.ends_with("Test.php").then_some(())?;
    let settings = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"].into_iter();
    let settings = settings.filter_map(|name| project.nearest(path, name)).max_by_key(|folder| folder.len());
    let manifests = project
        .above(path, "composer.json")
        .map(|(folder, text)| (folder, serde_json::from_str(&text).unwrap_or_default()));
    let manifests = Vec::<(&str, Value)>::from_iter(manifests);
    let needs = |manifest: &Value, package: &str| manifest["require-dev"].get(package).is_some();
    // The packages of a monorepo leave the runner to its root.
    let has_runner =
        |(_, manifest): &&(&str, Value)| needs(manifest, "phpunit/phpunit") || needs(manifest, "pestphp/pest");
    let Some((folder, manifest)) = manifests.iter().find(has_runner).or(manifests.last()) else {
        return Some(Command::on_one_file(settings?, "phpunit", path));
    };
    let programs = manifest["config"]["bin-dir"].as_str().unwrap_or("vendor/bin").trim_end_matches('/');
    let program = format!("{programs}/{}", if needs(manifest, "pestphp/pest") { "pest" } else { "phpunit" });
    Some(Command::on_one_file(folder, &program, path))
}
