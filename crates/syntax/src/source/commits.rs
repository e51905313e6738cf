//! What is kept of a commit's message and its author's name.

use super::addresses::mask_addresses;
use super::secrets::mask;

/// Bots paste whole change logs into a message.
const MAX_MESSAGE_BYTES: usize = 4 << 10;

/// The message with its secrets masked, and cut if it is very long.
pub fn commit_message(message: &str, keeps_addresses: bool) -> String {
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
pub fn name_without_host(name: &str) -> &str {
    name.split_once('@').filter(|(user, _)| !user.is_empty()).map_or(name, |(user, _)| user)
}
