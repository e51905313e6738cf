//! Downloads from a Hugging Face hub.

use std::time::Duration;

use crate::{Error, Result, http};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_REDIRECTS: u32 = 10;
/// A larger file is no static model.
const MAX_FILE_BYTES: u64 = 2 << 30;

/// A server of models.
#[derive(Clone)]
pub struct Hub {
    /// Its address.
    pub endpoint: String,
    /// The token that private and gated models need.
    pub token: Option<String>,
}

impl Hub {
    /// The hub that `HF_ENDPOINT` and `HF_TOKEN` describe; `None` if `HF_HUB_OFFLINE` is on.
    pub fn from_environment() -> Option<Self> {
        let is_on = |value: String| matches!(value.to_ascii_lowercase().as_str(), "1" | "true" | "yes" | "on");
        (!http::variable("HF_HUB_OFFLINE").is_some_and(is_on)).then(|| Self {
            endpoint: http::variable("HF_ENDPOINT").unwrap_or_else(|| DEFAULT_ENDPOINT.to_owned()),
            token: http::variable("HF_TOKEN"),
        })
    }

    /// Its host, without any credential in the address.
    pub(crate) fn host(&self) -> String {
        http::host(&self.endpoint).unwrap_or_else(|| "HF_ENDPOINT".to_owned())
    }

    pub(crate) fn download(&self, model: &str, file: &'static str) -> Result<Vec<u8>> {
        let failed = |reason: String| Error::Download { model: model.to_owned(), file, reason };
        let unreachable =
            |error: ureq::Error| failed(format!("{error}; check the network, or set HF_ENDPOINT to a mirror"));
        let url = format!("{}/{model}/resolve/main/{file}", self.endpoint.trim_end_matches('/'));
        let mut request = http::agent(&url, self.token.is_some(), PATIENCE, MAX_REDIRECTS).get(url);
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {}", token.trim()));
        }
        let response = request.call().map_err(unreachable)?;
        let advice = match response.status().as_u16() {
            200 => {
                return response
                    .into_body()
                    .into_with_config()
                    .limit(MAX_FILE_BYTES)
                    .read_to_vec()
                    .map_err(unreachable);
            }
            401 | 403 | 404 => "check the name, and set HF_TOKEN if the model is private",
            _ => "try again later",
        };
        Err(failed(format!("{} answered {}; {advice}", self.host(), response.status())))
    }
}

/// Whether `name` has the form `owner/name`, and is safe in an address and as a folder's name.
pub(crate) fn is_model_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character))
    };
    name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}
