//! OpenSSH's file of allowed signers.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, NaiveDateTime, Utc};
use serde::Serialize;
use ssh_key::{HashAlg, PublicKey, SshSig};

use super::file::{NAMESPACE, read_signature};
use crate::Error;
use crate::error::Doing;

/// The keys whose snapshots are trusted.
#[derive(Debug, Clone)]
pub struct Signers {
    path: PathBuf,
    lines: Vec<Line>,
}

/// Who signed a snapshot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Signer {
    /// The first field of the key's line.
    pub principals: String,
    /// The key's fingerprint, as `ssh-keygen -l` prints it.
    pub fingerprint: String,
}

#[derive(Debug, Clone)]
struct Line {
    principals: String,
    key: PublicKey,
    is_authority: bool,
    namespaces: Option<String>,
    valid_after: Option<DateTime<Utc>>,
    valid_before: Option<DateTime<Utc>>,
}

impl Signers {
    /// Reads the file. A line that makes no sense is an error, since it may have been meant to restrict a key.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&fs::read_to_string(path).doing("read the allowed signers in", path)?, path)
    }

    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let lines = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).map(|(line, text)| {
            Line::parse(text).map_err(|problem| Error::MalformedSigners { path: path.to_owned(), line, problem })
        });
        Ok(Self { path: path.to_owned(), lines: lines.collect::<Result<_, _>>()? })
    }

    /// Checks the signature of the snapshot in `folder`, whose manifest was read from the bytes `manifest`.
    pub fn check_folder(&self, folder: &Path, manifest: &[u8]) -> Result<Signer, Error> {
        self.check(manifest, read_signature(folder)?.as_deref(), folder)
    }

    pub(crate) fn check(&self, manifest: &[u8], signature: Option<&str>, origin: &Path) -> Result<Signer, Error> {
        self.signer(manifest, signature).map_err(|problem| Error::Untrusted {
            origin: origin.to_owned(),
            problem,
            signers: self.path.clone(),
        })
    }

    fn signer(&self, manifest: &[u8], signature: Option<&str>) -> Result<Signer, String> {
        let signature = signature.ok_or("it has no signature")?;
        let signature = SshSig::from_pem(signature.trim()).map_err(|_| "its signature is malformed")?;
        let key = PublicKey::from(signature.public_key().clone());
        if !key.algorithm().is_ed25519() {
            return Err("its signature was not made with an Ed25519 key".to_owned());
        }
        if signature.namespace() != NAMESPACE {
            return Err(format!("its signature is for the namespace {:?}, not {NAMESPACE:?}", signature.namespace()));
        }
        key.verify(NAMESPACE, manifest, &signature).map_err(|_| "its signature does not match its manifest")?;
        let (fingerprint, mut objection) = (key.fingerprint(HashAlg::Sha256).to_string(), "is no allowed signer");
        for line in self.lines.iter().filter(|line| line.key.key_data() == key.key_data()) {
            match line.objection(Utc::now()) {
                Some(reason) => objection = reason,
                None => return Ok(Signer { principals: line.principals.clone(), fingerprint }),
            }
        }
        Err(format!("its signature is by the key {fingerprint}, which {objection}"))
    }
}

impl Line {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let key_in = |text: &str| {
            let words: Vec<_> = text.split_whitespace().take(2).collect();
            PublicKey::from_openssh(&words.join(" ")).ok()
        };
        let (principals, rest) = split_unquoted(text, char::is_whitespace);
        let (options, key) = match key_in(rest) {
            Some(key) => ("", key),
            None => {
                let (options, rest) = split_unquoted(rest.trim_start(), char::is_whitespace);
                (options, key_in(rest).ok_or("has no name followed by a public key")?)
            }
        };
        let principals = principals.trim_matches('"').to_owned();
        Self { principals, key, is_authority: false, namespaces: None, valid_after: None, valid_before: None }
            .with_options(options)
    }

    fn with_options(mut self, mut options: &str) -> Result<Self, &'static str> {
        while !options.is_empty() {
            let (option, rest) = split_unquoted(options, |character| character == ',');
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let value = value.trim_matches('"');
            let time = || parse_time(value).ok_or("has a time that is not YYYYMMDD[HHMM[SS]][Z]");
            match name.to_ascii_lowercase().as_str() {
                "cert-authority" => self.is_authority = true,
                "namespaces" if self.namespaces.is_none() => self.namespaces = Some(value.to_owned()),
                "valid-after" if self.valid_after.is_none() => self.valid_after = Some(time()?),
                "valid-before" if self.valid_before.is_none() => self.valid_before = Some(time()?),
                _ => return Err("has an unknown or repeated option"),
            }
            options = rest;
        }
        Ok(self)
    }

    fn objection(&self, now: DateTime<Utc>) -> Option<&'static str> {
        if self.is_authority {
            Some("is allowed only to issue certificates")
        } else if self.namespaces.as_deref().is_some_and(|patterns| !allows(patterns, NAMESPACE)) {
            Some("is allowed only in other namespaces")
        } else if self.valid_after.is_some_and(|start| now < start) {
            Some("is not valid yet")
        } else {
            self.valid_before.filter(|&end| now > end).map(|_| "has expired")
        }
    }
}

/// The text before and after the first separator that is not between double quotes.
fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> (&str, &str) {
    let mut is_quoted = false;
    let found = text.split_once(|character| {
        is_quoted ^= character == '"';
        !is_quoted && is_separator(character)
    });
    found.unwrap_or((text, ""))
}

/// A time is local unless it ends in `Z`.
fn parse_time(text: &str) -> Option<DateTime<Utc>> {
    let digits = text.strip_suffix(['Z', 'z']).or(text.strip_suffix("UTC")).unwrap_or(text);
    let padded = [8, 12, 14].contains(&digits.len()).then(|| format!("{digits:0<14}"))?;
    let time = NaiveDateTime::parse_from_str(&padded, "%Y%m%d%H%M%S").ok()?;
    if digits == text { Some(time.and_local_timezone(Local).earliest()?.to_utc()) } else { Some(time.and_utc()) }
}

/// Whether a list of patterns matches `word`, and none that starts with `!` does.
fn allows(patterns: &str, word: &str) -> bool {
    let fits = |pattern: &str| matches(pattern.as_bytes(), word.as_bytes());
    patterns.split(',').any(fits) && !patterns.split(',').filter_map(|pattern| pattern.strip_prefix('!')).any(fits)
}

fn matches(pattern: &[u8], word: &[u8]) -> bool {
    match (pattern, word) {
        ([b'*', rest @ ..], _) => (0..=word.len()).any(|skipped| matches(rest, &word[skipped..])),
        ([wanted, pattern @ ..], [found, word @ ..]) => (*wanted == b'?' || wanted == found) && matches(pattern, word),
        _ => pattern.is_empty() && word.is_empty(),
    }
}
