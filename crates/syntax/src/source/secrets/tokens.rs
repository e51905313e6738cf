//! Tokens that their issuers mark with a prefix.

use std::ops::Range;

use super::bytes::{run_end, starts_word, whole_run_end};
use super::shape;

/// A kind of token. The prefix stays readable, so that a reader can tell what was there.
pub(super) struct Format {
    pub(super) prefix: &'static str,
    min_length: usize,
    /// What the rest may hold besides letters and digits.
    punctuation: &'static str,
    /// Whether the prefix also starts ordinary words, so that the rest has to look random.
    is_ambiguous: bool,
}

const fn distinct(prefix: &'static str, min_length: usize, punctuation: &'static str) -> Format {
    Format { prefix, min_length, punctuation, is_ambiguous: false }
}

const fn ambiguous(prefix: &'static str, min_length: usize, punctuation: &'static str) -> Format {
    Format { prefix, min_length, punctuation, is_ambiguous: true }
}

/// Each prefix has 3 bytes or more, for the vectorised search.
pub(super) const FORMATS: &[Format] = &[
    distinct("AKIA", 16, ""), // AWS
    distinct("ASIA", 16, ""),
    distinct("ghp_", 30, ""), // GitHub
    distinct("gho_", 30, ""),
    distinct("ghu_", 30, ""),
    distinct("ghs_", 30, ""),
    distinct("ghr_", 30, ""),
    distinct("github_pat_", 40, "_"),
    distinct("glpat-", 20, "_-"), // GitLab
    distinct("xoxb-", 20, "-"),   // Slack
    distinct("xoxp-", 20, "-"),
    distinct("xapp-", 30, "-"),
    distinct("hooks.slack.com/services/", 30, "/"),
    distinct("sk_live_", 16, ""), // Stripe
    distinct("sk_test_", 16, ""),
    distinct("rk_live_", 16, ""),
    distinct("whsec_", 24, ""),
    distinct("AIza", 35, "_-"), // Google
    distinct("GOCSPX-", 24, "_-"),
    distinct("ya29.", 30, "_-."),
    distinct("pypi-AgE", 50, "_-"),
    distinct("dop_v1_", 40, ""), // DigitalOcean
    distinct("shpat_", 32, ""),  // Shopify
    distinct("AGE-SECRET-KEY-", 50, ""),
    distinct("shpss_", 32, ""),
    distinct("glrt-", 20, "_-"),
    distinct("gldt-", 20, "_-"),
    distinct("glsa_", 32, "_"), // Grafana
    distinct("xoxa-", 20, "-"),
    distinct("xoxs-", 20, "-"),
    distinct("rk_test_", 16, ""),
    distinct("sq0atp-", 22, "_-"), // Square
    distinct("sq0csp-", 40, "_-"),
    distinct("dckr_pat_", 24, "_-"), // Docker Hub
    distinct("ATATT3", 100, "_-="),  // Atlassian
    distinct("PMAK-", 50, "-"),      // Postman
    distinct("lin_api_", 40, ""),    // Linear
    distinct("sntrys_", 50, "_+/="), // Sentry
    distinct("xkeysib-", 64, "-"),   // Brevo
    distinct("rubygems_", 48, ""),
    distinct("dp.pt.", 40, ""), // Doppler
    distinct("dp.st.", 40, "._-"),
    distinct("atlasv1.", 60, "_-"),        // Terraform Cloud
    ambiguous("api/webhooks/", 60, "/_-"), // Discord
    ambiguous("telegram.org/bot", 40, ":_-"),
    ambiguous("dapi", 32, ""),  // Databricks
    ambiguous("gsk_", 48, ""),  // Groq
    ambiguous("sbp_", 40, ""),  // Supabase
    ambiguous("ntn_", 40, ""),  // Notion
    ambiguous("sk-", 32, "_-"), // OpenAI, Anthropic
    ambiguous("npm_", 36, ""),
    ambiguous("hf_", 30, ""),    // Hugging Face
    ambiguous("hvs.", 24, "_-"), // Vault
    ambiguous("SG.", 60, "_-."), // SendGrid
    distinct("eyJ", 40, "_-."),  // JSON Web Tokens
    ambiguous("Bearer ", 20, "_-.+/="),
    ambiguous("Basic ", 16, "+/="),
];

impl Format {
    /// The secret part of the token whose prefix is at `start`, if it is one.
    pub(super) fn secret_at(&self, text: &[u8], start: usize) -> Option<Range<usize>> {
        if !starts_word(text, start) {
            return None;
        }
        let start = start + self.prefix.len();
        let is_in_token = |byte: u8| byte.is_ascii_alphanumeric() || self.punctuation.as_bytes().contains(&byte);
        let body = &text[start..run_end(text, start, is_in_token)];
        let is_secret = body.len() >= self.min_length && self.accepts(body) && !shape::is_placeholder(body);
        is_secret.then(|| start..whole_run_end(text, start, is_in_token))
    }

    fn accepts(&self, body: &[u8]) -> bool {
        match self.prefix {
            "AKIA" | "ASIA" => body.len() == self.min_length && !body.iter().any(u8::is_ascii_lowercase),
            // Without a dot it is any JSON in base64, such as a source map.
            "eyJ" => body.contains(&b'.') && !body.ends_with(b"."),
            _ => !self.is_ambiguous || shape::is_key(body),
        }
    }
}
