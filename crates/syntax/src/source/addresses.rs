//! E-mail addresses in prose.

/// `text` with `[address]` in place of each e-mail address. Handles and versions, as in `@ann` and `lib@1.2`, stay.
pub fn mask_addresses(text: &str) -> String {
    let is_in_user = |character: char| character.is_alphanumeric() || "._%+-[]".contains(character);
    let is_in_host = |character: char| character.is_alphanumeric() || ".-".contains(character);
    let (mut masked, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('@') {
        let kept = before.trim_end_matches(is_in_user);
        let host = after.split(|character| !is_in_host(character)).next().unwrap_or_default().trim_end_matches('.');
        let is_domain = |(_, last): (&str, &str)| last.len() > 1 && last.chars().all(char::is_alphabetic);
        if kept.len() < before.len() && host.rsplit_once('.').is_some_and(is_domain) {
            masked.extend([kept, "[address]"]);
            rest = &after[host.len()..];
        } else {
            masked.extend([before, "@"]);
            rest = after;
        }
    }
    masked + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_addresses_go() {
        let text = "By Zoë <zoë.b+x@mail.example.org>, 1+bot[bot]@example.com. Thanks @ann.b for lib@1.2.3 and a@v4.x";
        let masked = "By Zoë <[address]>, [address]. Thanks @ann.b for lib@1.2.3 and a@v4.x";
        assert_eq!(super::mask_addresses(text), masked);
    }
}
