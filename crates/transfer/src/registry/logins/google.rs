//! Google's application default credentials.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Variables;
use crate::Error;

const FILE: &str = "GOOGLE_APPLICATION_CREDENTIALS";
const TOKEN: &str = "GOOGLE_BEARER_TOKEN";
/// With one of these, the client reads no file of default credentials.
const DIRECT: [&str; 3] = [TOKEN, "GOOGLE_SERVICE_ACCOUNT", "GOOGLE_SERVICE_ACCOUNT_KEY"];

pub fn suffice(variables: &Variables) -> bool {
    variables.has_any(&DIRECT) || default_file(variables).is_some()
}

/// Refuses the kinds of file that the client can't use, of which it would say only that it can't parse them.
pub fn complete(variables: &mut Variables) -> Result<(), Error> {
    if variables.is_on("GOOGLE_SKIP_SIGNATURE") {
        // It is never sent, and keeps the client from reading that file.
        variables.fill(TOKEN, Some("none"));
    }
    let file = default_file(variables).filter(|_| !variables.has_any(&DIRECT));
    let content = file.and_then(|file| serde_json::from_slice::<Value>(&std::fs::read(file).ok()?).ok());
    match content.as_ref().and_then(|content| content["type"].as_str()) {
        None | Some("service_account" | "authorized_user") => Ok(()),
        Some(kind) => Err(Error::Login {
            problem: format!("Google credentials of the type {kind:?} are not supported"),
            remedy: "Set GOOGLE_BEARER_TOKEN to what `gcloud auth print-access-token` prints. In GitHub Actions, give \
                google-github-actions/auth `token_format: access_token`, and use its output `access_token`.",
        }),
    }
}

fn default_file(variables: &Variables) -> Option<PathBuf> {
    let (home, folder) = if cfg!(windows) { ("APPDATA", "gcloud") } else { ("HOME", ".config/gcloud") };
    let usual =
        variables.get(home).map(|home| Path::new(home).join(folder).join("application_default_credentials.json"));
    variables.get(FILE).map(PathBuf::from).or(usual.filter(|usual| usual.exists()))
}
