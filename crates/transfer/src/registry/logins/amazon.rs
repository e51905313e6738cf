//! The profiles in `~/.aws`.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Variables;
use crate::Error;

/// Each part of a login: its variable, its key in a profile, and its field in the AWS CLI's answer.
const PARTS: [(&str, &str, &str); 3] = [
    ("AWS_ACCESS_KEY_ID", "aws_access_key_id", "AccessKeyId"),
    ("AWS_SECRET_ACCESS_KEY", "aws_secret_access_key", "SecretAccessKey"),
    ("AWS_SESSION_TOKEN", "aws_session_token", "SessionToken"),
];
/// A profile with one of these gets its keys from a service or a program.
const INDIRECT: [&str; 5] = ["role_arn", "sso_session", "sso_start_url", "credential_process", "login_session"];

pub fn suffice(variables: &Variables) -> bool {
    variables.has_all(&["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"])
        || variables.has_all(&["AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ROLE_ARN"])
        || variables.is_on("AWS_SKIP_SIGNATURE")
}

/// An environment with credentials of its own takes nothing from a profile, unless it names one.
pub fn complete(variables: &mut Variables, may_ask_instance: bool) -> Result<(), Error> {
    // Not every store that speaks S3 can delete several objects in one request.
    variables.fill("AWS_DISABLE_BULK_DELETE", Some("true"));
    let named = variables.get("AWS_PROFILE").map(str::to_owned);
    let has_own = suffice(variables);
    if has_own && named.is_none() {
        return Ok(());
    }
    let read = |name, usual| variables.place(name, usual).and_then(|path| std::fs::read_to_string(path).ok());
    let config = read("AWS_CONFIG_FILE", ".aws/config").unwrap_or_default();
    let keys = read("AWS_SHARED_CREDENTIALS_FILE", ".aws/credentials").unwrap_or_default();
    let name = named.as_deref().unwrap_or("default");
    let mut profile = if name == "default" { section(&config, &[name]) } else { BTreeMap::new() };
    profile.extend(section(&config, &["profile", name]).into_iter().chain(section(&keys, &[name])));
    if profile.is_empty() && named.is_some() && !has_own {
        let remedy = "Set AWS_PROFILE to a name that `aws configure list-profiles` shows.";
        return Err(Error::Login { problem: format!("there is no AWS profile {name:?}"), remedy });
    }

    if !variables.has_any(&["AWS_DEFAULT_REGION"]) {
        variables.fill("AWS_REGION", profile.get("region"));
    }
    if !variables.has_any(&["AWS_ENDPOINT"]) {
        let services = profile.get("services").map(|name| section(&config, &["services", name])).unwrap_or_default();
        variables.fill("AWS_ENDPOINT_URL", services.get("s3.endpoint_url").or(profile.get("endpoint_url")));
    }
    if has_own {
        return Ok(());
    }
    let is_indirect = INDIRECT.iter().any(|key| profile.contains_key(*key));
    let exported = is_indirect.then(|| export(name, may_ask_instance)).transpose()?;
    for (variable, key, field) in PARTS {
        // A part of another login would spoil this one.
        variables.0.remove(variable);
        let written = profile.get(key).map(String::as_str);
        variables.fill(variable, exported.as_ref().map_or(written, |exported| exported[field].as_str()));
    }
    Ok(())
}

/// The keys under a heading. One that is indented below an empty `outer` is called `outer.key`.
fn section(text: &str, heading: &[&str]) -> BTreeMap<String, String> {
    let (mut keys, mut is_inside, mut outer) = (BTreeMap::new(), false, None);
    let lines = text.trim_start_matches('\u{feff}').lines();
    for line in lines.filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        if let Some((words, _)) = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            let words = words.split_whitespace().map(|word| word.trim_matches('"'));
            (is_inside, outer) = (words.eq(heading.iter().flat_map(|name| name.split_whitespace())), None);
        } else if let Some((key, value)) = line.split_once('=').filter(|_| is_inside) {
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim().to_owned());
            match outer.as_ref().filter(|_| line.starts_with([' ', '\t'])) {
                Some(outer) => keys.insert(format!("{outer}.{key}"), value),
                None => {
                    outer = value.is_empty().then(|| key.clone());
                    keys.insert(key, value)
                }
            };
        }
    }
    keys
}

/// The AWS CLI knows every kind of login, and keeps their sessions.
fn export(profile: &str, may_ask_instance: bool) -> Result<Value, Error> {
    let mut aws = Command::new("aws");
    aws.args(["configure", "export-credentials", "--format=process", &format!("--profile={profile}")]);
    if !may_ask_instance {
        aws.env("AWS_EC2_METADATA_DISABLED", "true");
        aws.env_remove("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI").env_remove("AWS_CONTAINER_CREDENTIALS_FULL_URI");
    }
    let failed = |cause: &str| Error::Login {
        problem: format!("the AWS CLI gave no credentials for the profile {profile:?}: {cause}"),
        remedy: "Install version 2 of it, and log in, as with `aws sso login`.",
    };
    // It may ask for a second factor.
    let output = aws.stdin(Stdio::inherit()).output().map_err(|cause| failed(&cause.to_string()))?;
    let answer = serde_json::from_slice(&output.stdout).ok().filter(|_| output.status.success());
    answer.ok_or_else(|| failed(String::from_utf8_lossy(&output.stderr).trim()))
}
