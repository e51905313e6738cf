//! How often a request is tried, and what the user is told when it fails.

use std::io;

use super::credentials::Credentials;

use crate::Error;

pub(super) const RETRIES: usize = 4;

/// A server's answer may be a whole web page.
const LONGEST_CAUSE: usize = 600;

pub(super) const FREE_SPACE: &str = "Free some space there (`snapdex prune` removes old snapshots), and run it again.";

pub(super) fn failure(address: &str, credentials: &Credentials, error: object_store::Error) -> Error {
    let (registry, cause) = (address.to_owned(), cause_of(credentials, &error));
    if matches!(error, object_store::Error::PermissionDenied { .. } | object_store::Error::Unauthenticated { .. }) {
        return Error::Denied { registry, cause };
    }
    let remedy = match causes(&error).find_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge) => FREE_SPACE,
        _ => "Check the address and the connection, and run it again: it goes on where it stopped.",
    };
    Error::Transfer { registry, cause, remedy }
}

/// What went wrong, in one line with no secret.
pub(super) fn cause_of(credentials: &Credentials, error: &object_store::Error) -> String {
    let mut cause = error.to_string();
    if let Some(root) = causes(error).last().map(ToString::to_string).filter(|root| !cause.contains(root)) {
        cause = format!("{cause}: {root}");
    }
    let cause = credentials.redact(cause).split_whitespace().collect::<Vec<_>>().join(" ");
    cause.chars().take(LONGEST_CAUSE).collect()
}

fn causes(error: &object_store::Error) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    std::iter::successors(Some(error as &(dyn std::error::Error + 'static)), |cause| cause.source())
}
