//! The containers that an application is run as.

use serde_yaml_ng::Value;

use crate::manifest;

/// A service of a Compose file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Container {
    /// The service's name.
    pub name: String,
    /// The image that it runs.
    pub image: Option<String>,
    /// The folders that it may be built from, seen from the file's: that of its Dockerfile, and then its context.
    pub folders: Vec<String>,
    /// The services that must be started before it.
    pub needs: Vec<String>,
}

impl Container {
    /// Whether its name says that it only tests the others.
    pub fn runs_tests(&self) -> bool {
        self.name.split(['-', '_']).any(|word| matches!(word, "test" | "tests" | "e2e" | "playwright" | "cypress"))
    }
}

/// Whether a file of this name describes an image.
pub fn builds_image(name: &str) -> bool {
    let is_named_so = ["ockerfile", "ontainerfile"].iter().any(|word| name.contains(word));
    is_named_so && crate::detect(name, "").is_some_and(|language| language.name == "dockerfile")
}

/// Whether a file of this name is one of Compose's.
pub fn is_compose_file(name: &str) -> bool {
    let is_yaml = name.ends_with(".yml") || name.ends_with(".yaml");
    is_yaml
        && name.trim_start_matches("docker-").strip_prefix("compose").is_some_and(|rest| rest.starts_with(['.', '-']))
}

/// A file that can't be read has none.
pub fn containers(text: &str) -> Vec<Container> {
    let mut file = manifest::yaml(text).unwrap_or_default();
    // Without merging, a service lacks only what it shares with others.
    _ = file.apply_merge();
    let container = |(name, service): (&Value, &Value)| {
        let (build, needs) = (&service["build"], &service["depends_on"]);
        let context = build.as_str().or(build["context"].as_str()).or(build.is_mapping().then_some("."));
        let beside_dockerfile =
            context.zip(build["dockerfile"].as_str()).map(|(context, file)| format!("{context}/{file}/.."));
        let needs =
            needs.as_sequence().into_iter().flatten().chain(needs.as_mapping().into_iter().flat_map(|it| it.keys()));
        Some(Container {
            name: name.as_str()?.to_owned(),
            image: service["image"].as_str().map(str::to_owned),
            folders: beside_dockerfile.into_iter().chain(context.map(str::to_owned)).collect(),
            needs: needs.filter_map(Value::as_str).map(str::to_owned).collect(),
        })
    };
    file["services"].as_mapping().into_iter().flatten().filter_map(container).collect()
}
