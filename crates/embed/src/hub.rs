//! Downloads from a Hugging Face hub.

use crate::retry::{FOR_DOWNLOADS, Failure, Outlook};
use crate::{Error, Result, http, hub_files};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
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
        Self::described_by(http::variable, hub_files::saved_login)
    }

    /// The saved login is one for the hub itself, so no mirror gets it.
    pub(crate) fn described_by(
        variable: impl Fn(&str) -> Option<String>,
        saved_login: impl FnOnce() -> Option<String>,
    ) -> Option<Self> {
        let is_on =
            |name| variable(name).is_some_and(|value| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase()));
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| DEFAULT_ENDPOINT.to_owned());
        let uses_login = endpoint.trim_end_matches('/') == DEFAULT_ENDPOINT && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN");
        (!is_on("HF_HUB_OFFLINE"))
            .then(|| Self { endpoint, token: variable("HF_TOKEN").or_else(|| uses_login.then(saved_login)?) })
    }

    /// Its host, without any credential in the address.
    pub(crate) fn host(&self) -> String {
        http::host(&self.endpoint).unwrap_or_else(|| "HF_ENDPOINT".to_owned())
    }

    pub(crate) fn download(&self, model: &str, revision: &str, file: &'static str) -> Result<Vec<u8>> {
        let url = format!("{}/{model}/resolve/{revision}/{file}", self.endpoint.trim_end_matches('/'));
        let downloaded = FOR_DOWNLOADS.persist(|| self.attempt(&url, self.token.as_deref()));
        downloaded.map_err(|reason| Error::Download { model: model.to_owned(), file, reason })
    }

    fn attempt(&self, url: &str, token: Option<&str>) -> Result<Vec<u8>, Failure> {
        let unreachable = |error: ureq::Error, outlook| {
            Failure::new(format!("{error}; check the network, or set HF_ENDPOINT to a mirror"), outlook)
        };
        let mut request = http::agent(url, token.is_some(), FOR_DOWNLOADS.silence, MAX_REDIRECTS).get(url);
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {}", token.trim()));
        }
        // With no network, `index` goes on without the model, and should not wait to do so.
        let (head, body) = request.call().map_err(|error| unreachable(error, Outlook::Lasting))?.into_parts();
        let advice = match head.status.as_u16() {
            200 => {
                return body.into_with_config().limit(MAX_FILE_BYTES).read_to_vec().map_err(|error| match error {
                    ureq::Error::Io(_) => unreachable(error, Outlook::Passing),
                    _ => unreachable(error, Outlook::Lasting),
                });
            }
            // A login that has expired must not keep a public model away.
            401 if token.is_some() => return self.attempt(url, None),
            401 | 403 | 404 => "check the name, and set HF_TOKEN if the model is private",
            _ => "try again later",
        };
        Err(Failure::of_answer(format!("{} answered {}; {advice}", self.host(), head.status), &head))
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
