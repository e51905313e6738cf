//! Tokens that their issuers mark with a prefix.

use std::ops::Range;

use super::{run_end, shape};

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

/// With the other clues these must stay under 64 literals of 3 bytes or more, for the vectorised search.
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
        if !starts_word(&text[..start]) {
            return None;
        }
        let start = start + self.prefix.len();
        let end = run_end(text, start, |byte| byte.is_ascii_alphanumeric() || self.punctuation.contains(byte as char));
        let body = &text[start..end];
        (body.len() >= self.min_length && self.accepts(body) && !shape::is_placeholder(body)).then_some(start..end)
    }

    fn accepts(&self, body: &[u8]) -> bool {
        match self.prefix {
            "AKIA" | "ASIA" => body.len() == self.min_length && !body.iter().any(u8::is_ascii_lowercase),
            // Without its dots it is any JSON in base64, such as a source map.
            "eyJ" => body.iter().filter(|&&byte| byte == b'.').count() >= 2,
            _ => !self.is_ambiguous || shape::is_random(body),
        }
    }
}

/// Inside a word or a blob of base64, a prefix is an accident.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', b'n' | b't'] | [] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    }
}
