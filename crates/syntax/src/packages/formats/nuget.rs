//! The project files of .NET, and the settings that they share.

use super::reading::{Read, child_text, properties};
use crate::lines::Lines;
use crate::manifest;
use crate::packages::{Locked, Manifest, Need, Requirement};

pub(crate) fn project(text: &str) -> Read {
    let settings = shared(text)?;
    let property = |name: &str| settings.properties.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone());
    let has_host = crate::pattern!(r#"Sdk="[^"]*(?:\.Web|\.Worker|\.BlazorWebAssembly|AppHost)"#).is_match(text);
    let is_program = property("OutputType").map_or(has_host, |output| output.ends_with("Exe"));
    let name = property("PackageId").or(property("AssemblyName")).filter(|name| !name.contains('$'));
    Ok(Manifest { name, is_project: true, is_program, ..settings })
}

pub(super) fn shared(text: &str) -> Read {
    let (document, lines, mut settings) = (manifest::xml(text)?, Lines::of(text), Manifest::default());
    let braced = |value: &str| crate::pattern!(r"\$\((\w+)\)").replace_all(value, "$${$1}").into_owned();
    for element in document.descendants() {
        let field = |name: &str| element.attribute(name).or_else(|| child_text(element, name));
        let line = || lines.at(element.range().start as u32);
        let (name, need) = match (element.tag_name().name(), field("Include")) {
            ("PropertyGroup", _) => {
                settings.properties.extend(properties(element).into_iter().map(|(name, value)| (name, braced(&value))));
                continue;
            }
            ("ProjectReference", Some(path)) => {
                let path = path.replace('\\', "/");
                let (folder, file) = path.rsplit_once('/').unwrap_or((".", &path));
                // What a property in the path stands for is not known, and then the name has to do.
                let required =
                    Requirement::new(file.rsplit_once('.').map_or(file, |(stem, _)| stem), "", Need::Runtime, line());
                settings.requires.push(required.in_folder(Some(if folder.contains('$') { "" } else { folder })));
                continue;
            }
            ("PackageReference", Some(name))
                if field("PrivateAssets").is_some_and(|it| it.eq_ignore_ascii_case("all")) =>
            {
                (Some(name), Need::Development)
            }
            ("PackageReference" | "GlobalPackageReference", Some(name)) => (Some(name), Need::Runtime),
            ("PackageReference" | "PackageVersion", name) => (name.or(field("Update")), Need::Version),
            ("package", _) => (field("id"), Need::Runtime),
            _ => continue,
        };
        let version = braced(["VersionOverride", "Version", "version"].into_iter().find_map(field).unwrap_or_default());
        settings.requires.extend(name.map(|name| Requirement::new(name, &version, need, line())));
    }
    Ok(settings)
}

pub(super) fn lock(text: &str) -> Read {
    let lock = manifest::json(text, &["dependencies"])?;
    let frameworks = lock["dependencies"].as_object().into_iter().flat_map(|frameworks| frameworks.values());
    let packages = frameworks.filter_map(|packages| packages.as_object()).flatten();
    Ok(Manifest::lock(packages.filter_map(|(name, it)| Some(Locked::new(name, it["resolved"].as_str()?)))))
}
