//! What is kept of a commit's message and its author's name.

use snapdex_syntax::source::{mask, mask_addresses};

/// Bots paste whole change logs into a message.
const MAX_MESSAGE_BYTES: usize = 4 << 10;

pub(super) fn stored_message(message: &str, keeps_addresses: bool) -> String {
    let mut message = message.replace("\r\n", "\n");
    mask(&mut message);
    if !keeps_addresses {
        message = mask_addresses(&message);
    }
    if message.len() > MAX_MESSAGE_BYTES {
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
        message.push('…');
    }
    message
}

/// Some authors give their address as their name.
pub(super) fn name_without_host(name: &str) -> &str {
    name.split_once('@').filter(|(user, _)| !user.is_empty()).map_or(name, |(user, _)| user)
}
