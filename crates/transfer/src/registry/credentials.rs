//! Credentials, which come from the environment or from a login that the cloud's own tool saved.

use std::str::FromStr;

use super::logins::{Variables, amazon, azure, google};
use crate::Error;

/// Holds the bearer token for a static host.
pub(super) const TOKEN: &str = "SNAPDEX_REGISTRY_TOKEN";
const PREFIXES: [&str; 4] = ["AWS_", "AZURE_", "GOOGLE_", TOKEN];
/// A shorter value is a switch or a number, and hiding it would garble a message.
const SHORTEST_SECRET: usize = 6;

/// A provider of object storage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cloud {
    Amazon,
    Google,
    Azure,
}

impl Cloud {
    pub fn of_scheme(scheme: &str) -> Option<Self> {
        match scheme {
            "s3" => Some(Self::Amazon),
            "gs" => Some(Self::Google),
            "az" => Some(Self::Azure),
            _ => None,
        }
    }
}

/// The means to get into a registry.
pub struct Credentials {
    variables: Variables,
    may_ask_instance: bool,
}

impl Credentials {
    /// Those in this process's environment. Only with `may_ask_instance` is a cloud's metadata service ever asked.
    pub fn from_environment(may_ask_instance: bool) -> Self {
        let variables = std::env::vars_os();
        let text = variables.filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        Self::new(text, may_ask_instance)
    }

    /// CI systems set a secret that they lack to the empty string, so that counts as unset.
    pub(crate) fn new(variables: impl IntoIterator<Item = (String, String)>, may_ask_instance: bool) -> Self {
        let variables = Variables(variables.into_iter().filter(|(_, value)| !value.is_empty()).collect());
        Self { variables, may_ask_instance }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name)
    }

    /// Adds what the cloud's own tools have saved, or know by other names.
    pub(super) fn complete(&mut self, cloud: Cloud) -> Result<(), Error> {
        match cloud {
            Cloud::Amazon => amazon::complete(&mut self.variables, self.may_ask_instance)?,
            Cloud::Google => google::complete(&mut self.variables)?,
            Cloud::Azure => azure::complete(&mut self.variables, self.may_ask_instance),
        }
        Ok(())
    }

    /// The settings for a cloud's client. Without credentials it would wait for the metadata service, so that is
    /// an error unless the user asked for it.
    pub(super) fn settings<Key: FromStr>(&self, cloud: Cloud) -> Result<Vec<(Key, &str)>, Error> {
        let (prefix, examples) = match cloud {
            Cloud::Amazon => ("AWS_", "AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
            Cloud::Google => ("GOOGLE_", "GOOGLE_APPLICATION_CREDENTIALS or GOOGLE_BEARER_TOKEN"),
            Cloud::Azure => ("AZURE_", "AZURE_STORAGE_CONNECTION_STRING or AZURE_STORAGE_KEY"),
        };
        if !self.may_ask_instance && !self.suffice_for(cloud) {
            return Err(Error::NoCredentials { examples, prefix });
        }
        let ours = self.variables.0.iter().filter(|(name, _)| name.starts_with(prefix));
        Ok(ours.filter_map(|(name, value)| Some((name.to_ascii_lowercase().parse().ok()?, value.as_str()))).collect())
    }

    /// Whether requests to this cloud carry no credentials.
    pub(super) fn are_anonymous(&self, cloud: Cloud) -> bool {
        let switch = match cloud {
            Cloud::Amazon => "AWS_SKIP_SIGNATURE",
            Cloud::Google => "GOOGLE_SKIP_SIGNATURE",
            Cloud::Azure => "AZURE_SKIP_SIGNATURE",
        };
        self.get(switch) == Some("true")
    }

    /// With virtual hosts, S3's client takes the bucket from the endpoint, whichever it was told.
    pub(super) fn endpoint_has_other_bucket(&self, bucket: &str) -> bool {
        let is_on = |value: &str| ["1", "true", "on", "yes", "y"].contains(&value.to_ascii_lowercase().as_str());
        let endpoint =
            ["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"].iter().find_map(|name| self.get(name));
        self.get("AWS_VIRTUAL_HOSTED_STYLE_REQUEST").is_some_and(is_on)
            && endpoint.is_some_and(|endpoint| {
                !endpoint.contains(&format!("://{bucket}."))
                    && !endpoint.trim_end_matches('/').ends_with(&format!("/{bucket}"))
            })
    }

    fn suffice_for(&self, cloud: Cloud) -> bool {
        match cloud {
            Cloud::Amazon => amazon::suffice(&self.variables),
            Cloud::Google => google::suffice(&self.variables),
            Cloud::Azure => azure::suffice(&self.variables),
        }
    }

    /// Hides the secrets in a message, since a server may quote a request in its answer.
    pub(super) fn redact(&self, mut message: String) -> String {
        let is_secret = |name: &str| {
            PREFIXES.iter().any(|prefix| name.starts_with(prefix))
                && ["KEY", "SECRET", "TOKEN"].iter().any(|word| name.contains(word))
        };
        for value in self.variables.0.iter().filter(|(name, _)| is_secret(name)).map(|(_, value)| value.trim()) {
            // A shared access signature is a query string, whose parts may come back in any order.
            for secret in value.split('&').filter(|secret| secret.len() >= SHORTEST_SECRET) {
                message = message.replace(secret, "[hidden]");
            }
        }
        message
    }
}

/// These build no client, so they can reach no address.
#[cfg(test)]
mod tests {
    use super::*;

    fn credentials(variables: &str, may_ask_instance: bool) -> Credentials {
        let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
        Credentials::new(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())), may_ask_instance)
    }

    #[test]
    fn what_would_lead_to_a_metadata_service_needs_consent() {
        for (cloud, variables, suffice) in [
            (Cloud::Amazon, "", false),
            (Cloud::Amazon, "AWS_ACCESS_KEY_ID= AWS_SECRET_ACCESS_KEY=", false),
            (Cloud::Amazon, "AWS_ROLE_ARN=role AWS_SKIP_SIGNATURE=false", false),
            (Cloud::Amazon, "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI=/task", false),
            (Cloud::Amazon, "AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=secret", true),
            (Cloud::Google, "AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=secret", false),
            (Cloud::Google, "GOOGLE_BEARER_TOKEN=token", true),
            (Cloud::Azure, "AZURE_CLIENT_ID=id AZURE_TENANT_ID=tenant", false),
            (Cloud::Azure, "AZURE_STORAGE_ACCOUNT_KEY=key AZURE_CREDENTIAL_TYPE=managed_identity", false),
            (Cloud::Azure, "AZURE_STORAGE_SAS_KEY=sig=1", true),
        ] {
            assert_eq!(credentials(variables, false).settings::<String>(cloud).is_ok(), suffice, "{variables}");
            assert!(credentials(variables, true).settings::<String>(cloud).is_ok());
        }
    }

    #[test]
    fn the_variables_of_az_become_those_of_the_client() {
        for (variables, expected) in [
            ("AZURE_STORAGE_ACCOUNT=a AZURE_STORAGE_KEY=k==", "account_key=k== account_name=a"),
            ("AZURE_STORAGE_ACCOUNT=a AZURE_STORAGE_KEY=k AZURE_STORAGE_TOKEN=t", "account_name=a"),
            (
                "AZURE_STORAGE_CONNECTION_STRING=AccountName=a;AccountKey=k==;EndpointSuffix=cloud.invalid",
                "account_key=k== account_name=a endpoint=https://a.blob.cloud.invalid",
            ),
            (
                "AZURE_STORAGE_CONNECTION_STRING=BlobEndpoint=https://a.blob.invalid/;SharedAccessSignature=sp=r&sig=s",
                "account_name=a endpoint=https://a.blob.invalid/ sas_key=sp=r&sig=s",
            ),
        ] {
            let mut credentials = credentials(variables, false);
            credentials.complete(Cloud::Azure).unwrap();
            let settings = credentials.settings::<String>(Cloud::Azure).unwrap();
            let added = settings.iter().filter(|(name, _)| !variables.contains(&format!("{}=", name.to_uppercase())));
            let added = added.map(|(name, value)| format!("{}={value}", name.trim_start_matches("azure_storage_")));
            assert_eq!(Vec::from_iter(added).join(" "), expected);
        }
    }

    #[test]
    fn the_login_of_az_is_used_when_nothing_else_is_set() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("azureProfile.json"), "{}").unwrap();
        let mut credentials =
            Credentials::new([("AZURE_CONFIG_DIR".into(), folder.path().display().to_string())], false);
        credentials.complete(Cloud::Azure).unwrap();
        assert_eq!(credentials.get("AZURE_USE_AZURE_CLI"), Some("true"));
    }

    #[test]
    fn secrets_are_hidden_and_other_settings_are_not() {
        let credentials = credentials("AZURE_STORAGE_SAS_KEY=sp=r&sig=abcdefgh AWS_REGION=eu-west-1", false);
        assert_eq!(credentials.redact("eu-west-1?sig=abcdefgh&sp=r".into()), "eu-west-1?[hidden]&sp=r");
    }
}
