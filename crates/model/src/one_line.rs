//! Names as they are shown in a line of text.

use std::ffi::OsStr;

/// For paths and other names that come from outside, and so may hold anything.
pub trait OneLine {
    /// The name with line ends and other control characters spelled out, so that it can't pose as more output.
    fn one_line(&self) -> String;
}

impl<T: AsRef<OsStr> + ?Sized> OneLine for T {
    fn one_line(&self) -> String {
        let is_hidden = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
        let name = self.as_ref().to_string_lossy();
        if !name.contains(is_hidden) {
            return name.into_owned();
        }
        let spell = |character| match character {
            '\n' => r"\n".to_owned(),
            _ if is_hidden(character) => format!("\\u{:04x}", u32::from(character)),
            _ => character.to_string(),
        };
        name.chars().map(spell).collect()
    }
}
