//! The files that say how a program is started, or that are its start by convention.

use super::{Format, builds_image};
use crate::pattern;

/// The ends of paths, and what such a file is.
const CONVENTIONS: &[(&str, &str)] = &[
    ("manage.py", "Django's commands"),
    ("wsgi.py", "WSGI application"),
    ("asgi.py", "ASGI application"),
    ("config.ru", "Rack application"),
    ("public/index.php", "front controller"),
    ("artisan", "Laravel's commands"),
    ("src/main.ts", "start of the application"),
    ("src/main.tsx", "start of the application"),
    ("src/main.js", "start of the application"),
    ("src/main.jsx", "start of the application"),
];

/// The ways in that the file at a path is or declares, each in a few words. Its text is asked for only if needed.
pub fn starts<E>(path: &str, text: impl FnOnce() -> Result<String, E>) -> Result<Vec<String>, E> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let ends_with = |end: &str| path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'));
    Ok(match (name, Format::of(path)) {
        (_, Some((format, _))) if !format.is_lock => format.read(&text()?).unwrap_or_default().entries,
        ("Procfile", _) => text()?
            .lines()
            .filter(|line| pattern!(r"^\w+:").is_match(line))
            .map(|line| format!("process {line}"))
            .collect(),
        ("Program.cs", _) => Vec::from_iter((!text()?.contains(" Main(")).then(|| "top-level statements".to_owned())),
        ("main.py" | "app.py" | "server.py", _) => {
            let text = text()?;
            let application = pattern!(r"(?m)^\w+ = (?:FastAPI|Flask|Starlette|Quart|Sanic|Litestar)\(").find(&text);
            Vec::from_iter(application.map(|found| format!("{}…)", found.as_str())))
        }
        _ if builds_image(name) => Vec::from_iter(command(&text()?)),
        _ => CONVENTIONS.iter().filter(|(end, _)| ends_with(end)).map(|(_, what)| (*what).to_owned()).collect(),
    })
}

/// What the last stage of a Dockerfile runs.
fn command(text: &str) -> Option<String> {
    let text = text.replace("\\\n", " ");
    let stage = &text[pattern!(r"(?m)^FROM\b").find_iter(&text).last()?.start()..];
    let last = |instruction: &str| stage.lines().rev().find_map(|line| line.strip_prefix(instruction));
    let words = [last("ENTRYPOINT "), last("CMD ")]
        .into_iter()
        .flatten()
        .flat_map(|line| line.split(['[', ']', '"', ',', ' ']));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    (!words.is_empty()).then(|| format!("runs {}", words.join(" ")))
}
