//! The logins that the clouds' own tools save. Every endpoint is on the loopback interface, and every key is made up.

use super::assert_failed;
use super::host::{Host, Reply};
use crate::support::{Project, Run};

/// An empty registry that lets in only the requests whose `Authorization` has `proof`.
fn guarded(project: &Project, proof: &'static str) -> Host {
    let host = Host::start(project.beside("nothing"));
    host.set_rule(move |request| Reply::Status(if request.authorization.contains(proof) { 404 } else { 403 }));
    host
}

/// Should an endpoint be overlooked, the request for the real cloud ends at a proxy that refuses it.
fn fetch(project: &Project, url: &str, variables: &[(&str, &str)]) -> Run {
    let proxy = guarded(project, "no request has this");
    Run::of(project.command(&["fetch", "--from", url]).env("HTTPS_PROXY", proxy.url).envs(variables.iter().copied()))
}

#[test]
fn an_aws_profile_gives_the_keys_the_region_and_the_endpoint() {
    let project = Project::new("");
    let (usual, work) = (guarded(&project, "Credential=usual/"), guarded(&project, "/eu-west-9/s3/"));
    let config = format!(
        "\u{feff}[default]\r\nendpoint_url = {}\r\n[profile work] # the office\ns3 =\n  region = nested\nregion=eu-west-9\n\
         services = local\n[services local]\nsts =\n  endpoint_url = other\ns3 =\n  endpoint_url = {}\n",
        usual.url, work.url
    );
    project.write("../home/.aws/config", config);
    let keys = |name| format!("[{name}]\naws_access_key_id = usual\naws_secret_access_key = a/secret+key\n");
    project.write("../home/.aws/credentials", keys("default") + &keys("work"));
    assert_failed(&fetch(&project, "s3://registry", &[]), 2, "has no snapshot");
    assert_failed(&fetch(&project, "s3://registry", &[("AWS_PROFILE", "work")]), 2, "has no snapshot");
    let misspelled = [("AWS_PROFILE", "wrok"), ("AWS_ENDPOINT_URL", &usual.url)];
    assert_failed(&fetch(&project, "s3://registry", &misspelled), 2, "no AWS profile \"wrok\"");
    let own = [("AWS_ACCESS_KEY_ID", "own"), ("AWS_SECRET_ACCESS_KEY", "secret"), ("AWS_ENDPOINT_URL", &usual.url)];
    assert_failed(&fetch(&project, "s3://registry", &own), 2, "denied access");
}

#[cfg(unix)]
#[test]
fn a_single_sign_on_is_left_to_the_aws_cli() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new("");
    let host = guarded(&project, "Credential=exported-true/");
    project.write("../home/.aws/config", format!("[default]\nsso_session = acme\nendpoint_url = {}\n", host.url));
    let programs = project.beside("programs");
    let path = [("PATH", programs.to_str().unwrap())];
    assert_failed(&fetch(&project, "s3://registry", &path), 2, "aws sso login");
    let answer = r#"{\"AccessKeyId\": \"exported-$AWS_EC2_METADATA_DISABLED\", \"SecretAccessKey\": \"secret\"}"#;
    project.write("../programs/aws", format!("#!/bin/sh\n[ \"$2\" = export-credentials ] && echo \"{answer}\"\n"));
    std::fs::set_permissions(programs.join("aws"), std::fs::Permissions::from_mode(0o755)).unwrap();
    assert_failed(&fetch(&project, "s3://registry", &path), 2, "has no snapshot");
}

#[test]
fn an_azure_connection_string_is_enough() {
    let project = Project::new("");
    let host = guarded(&project, "SharedKey shop:");
    let connection = format!("AccountName=shop;AccountKey=c2VjcmV0IQ==;BlobEndpoint={};", host.url);
    let run = fetch(&project, "az://registry", &[("AZURE_STORAGE_CONNECTION_STRING", &connection)]);
    assert_failed(&run, 2, "has no snapshot");
}

#[test]
fn keyless_google_credentials_are_refused_with_what_works() {
    let project = Project::new("//- /keyless.json\n{\"type\": \"external_account\"}\n");
    let host = guarded(&project, "Bearer a-token");
    let keyless = [("GOOGLE_BASE_URL", &*host.url), ("GOOGLE_APPLICATION_CREDENTIALS", "keyless.json")];
    assert_failed(&fetch(&project, "gs://registry", &keyless), 2, "Set GOOGLE_BEARER_TOKEN");
    let with_token = [&keyless[..], &[("GOOGLE_BEARER_TOKEN", "a-token")]].concat();
    assert_failed(&fetch(&project, "gs://registry", &with_token), 2, "has no snapshot");
}
