//! The variables and the login of `az`.

use super::Variables;

const ACCOUNT: &str = "AZURE_STORAGE_ACCOUNT_NAME";
const KEY: &str = "AZURE_STORAGE_ACCOUNT_KEY";
const ENDPOINT: &str = "AZURE_STORAGE_ENDPOINT";
const USE_CLI: &str = "AZURE_USE_AZURE_CLI";

pub fn suffice(variables: &Variables) -> bool {
    let has_any = variables.has_any(&[KEY, "AZURE_STORAGE_ACCESS_KEY", "AZURE_STORAGE_TOKEN"])
        || variables.has_any(&["AZURE_STORAGE_SAS_KEY", "AZURE_STORAGE_SAS_TOKEN"])
        || variables.has_all(&["AZURE_CLIENT_ID", "AZURE_TENANT_ID"])
            && variables.has_any(&["AZURE_CLIENT_SECRET", "AZURE_FEDERATED_TOKEN_FILE"])
        || [USE_CLI, "AZURE_STORAGE_USE_EMULATOR", "AZURE_SKIP_SIGNATURE"].iter().any(|name| variables.is_on(name));
    has_any && variables.get("AZURE_CREDENTIAL_TYPE") != Some("managed_identity")
}

/// The client's own variables come first, then a connection string, then a key, and last the saved login.
pub fn complete(variables: &mut Variables, may_ask_instance: bool) {
    let connection = variables.get("AZURE_STORAGE_CONNECTION_STRING").filter(|_| !suffice(variables));
    if let Some(connection) = connection.map(str::to_owned) {
        connect_by(variables, &connection);
    }
    let mut alias = |ours, theirs| variables.fill(ours, variables.get(theirs).map(str::to_owned));
    alias(ACCOUNT, "AZURE_STORAGE_ACCOUNT");
    alias(ENDPOINT, "AZURE_STORAGE_SERVICE_ENDPOINT");
    if !suffice(variables) {
        variables.fill(KEY, variables.get("AZURE_STORAGE_KEY").map(str::to_owned));
    }
    let profile = variables.place("AZURE_CONFIG_DIR", ".azure").map(|folder| folder.join("azureProfile.json"));
    if !suffice(variables) && !may_ask_instance && profile.is_some_and(|profile| profile.exists()) {
        variables.fill(USE_CLI, Some("true"));
    }
}

fn connect_by(variables: &mut Variables, connection: &str) {
    let part = |wanted: &str| {
        let mut parts = connection.split(';').filter_map(|part| part.split_once('='));
        parts.find(|(name, _)| name.trim().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
    };
    let in_address = || part("BlobEndpoint")?.split_once("://")?.1.split('.').next();
    let account = part("AccountName").or_else(in_address);
    let scheme = part("DefaultEndpointsProtocol").unwrap_or("https");
    let composed = || Some(format!("{scheme}://{}.blob.{}", account?, part("EndpointSuffix")?));
    variables.fill(ACCOUNT, account);
    variables.fill(ENDPOINT, part("BlobEndpoint").map(str::to_owned).or_else(composed));
    variables.fill(KEY, part("AccountKey"));
    variables.fill("AZURE_STORAGE_SAS_KEY", part("SharedAccessSignature"));
    variables.fill("AZURE_STORAGE_USE_EMULATOR", part("UseDevelopmentStorage").map(str::to_ascii_lowercase));
}
