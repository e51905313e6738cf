//! Credentials are made up at run time, so that no scanner takes these files for a leak.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;

use super::*;

/// Fills in `{20}`, `{x20}`, `{u20}` and `{s20}`. Each starts with several kinds of character, as most keys do.
fn filled(template: &str, random: &mut Rng) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (field, rest) = part.split_once('}').unwrap_or_default();
        let (kind, length) = field.split_at(usize::from(field.starts_with(['x', 'u', 's'])));
        let Ok(length) = length.parse::<usize>() else {
            text.extend(["{", part]);
            continue;
        };
        let next = || match kind {
            "x" => random.digit(16),
            "u" => random.digit(36).to_ascii_uppercase(),
            "s" if random.u8(..4) == 0 => random.choice("!@#$%^&*(-_=+)".as_bytes()).map_or('!', |&byte| byte.into()),
            _ => random.alphanumeric(),
        };
        let start = if kind == "x" { "a7" } else { "Q7" };
        text.extend(start.chars().chain(std::iter::repeat_with(next)).take(length));
        text.push_str(rest);
    }
    text
}

/// The lines in which something else was masked than the parts between `«` and `»`.
fn mistakes(path: &str, annotated: &str) -> Vec<String> {
    let parts = || annotated.split(['«', '»']);
    let masked =
        |(at, part): (usize, &str)| if at % 2 == 1 { marks::mask_of(part.len()).collect() } else { part.to_owned() };
    let (expected, mut text): (String, String) = (parts().enumerate().map(masked).collect(), parts().collect());
    mask_file(path, &mut text);
    let mut again = text.clone();
    mask_file(path, &mut again);
    assert_eq!(again, text, "masking {path} again changes nothing");
    let lines = text.lines().zip(expected.lines()).zip(annotated.lines());
    lines
        .filter(|((got, wanted), _)| got != wanted)
        .map(|((got, _), line)| format!("{path}: {line}\n  gave {got}"))
        .collect()
}

#[track_caller]
fn check(files: &str) {
    let mut wrong = Vec::new();
    for seed in 0..5 {
        for file in filled(files, &mut Rng::with_seed(seed)).split("\n=== ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            wrong.extend(mistakes(path, &format!("{text}\n")));
        }
        assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    }
}

#[test]
fn credentials_in_ordinary_places_are_masked() {
    check(include_str!("places.txt"));
}

#[test]
fn code_and_examples_are_left_alone() {
    check(include_str!("harmless.txt"));
}

#[test]
fn few_random_keys_pass_for_words() {
    let mut random = Rng::with_seed(3);
    for (base, length, most_in_10_000) in [(62, 16, 50), (62, 32, 1), (36, 20, 100), (16, 32, 0)] {
        let mut digit = || if base == 62 { random.alphanumeric() } else { random.digit(base) };
        let mut key = || String::from_iter((0..length).map(|_| digit()));
        let missed = (0..10_000).filter(|_| !shape::is_key(key().as_bytes())).count();
        assert!(missed <= most_in_10_000, "{missed} keys of {length} digits in base {base}");
    }
}

fn pem(label: &str, body: &str, gap: &str) -> String {
    format!("-----BEGIN {label}-----{gap}{body}{gap}-----END {label}-----")
}

#[test]
fn private_keys_are_masked_inside_any_quoting() {
    for gap in ["\n", "\\n", "\\n\" +\n    \"", "\n+", "\n//"] {
        let body = ["«{64}»", "«{64}»", "«{12}==»"].join(gap);
        check(&format!("\n=== notes.txt\n\"{}\"", pem("RSA PRIVATE KEY", &body, gap)));
    }
    check(&format!("\n=== a.py\nkey = '''{}'''", pem("PRIVATE KEY", "«{64}»\n«{64}»", "\n")));
    check(&format!("\n=== ca.crt\n{}", pem("CERTIFICATE", "{64}", "\n")));
}

#[test]
fn encoded_keys_are_masked_under_any_name() {
    let body = filled("{200}", &mut Rng::with_seed(1));
    let der = |start: &[u8]| [start, body.as_bytes()].concat();
    for (content, is_private) in [
        (pem("EC PRIVATE KEY", &body, "\n").into_bytes(), true),
        (format!("{{\"auths\":{{\"r.example.com\":{{\"auth\":\"{body}\"}}}}}}").into_bytes(), true),
        (format!("{{\n  \"type\": \"service_account\",\n  \"id\": \"{body}\"}}").into_bytes(), true),
        (der(&[0x30, 0x82, 4, 0xbd, 2, 1, 0]), true),
        (pem("CERTIFICATE", &body, "\n").into_bytes(), false),
        (der(&[0x30, 0x82, 1, 0x22, 0x30, 0x0d]), false),
    ] {
        let encoded = BASE64_STANDARD.encode(content);
        let marked = |part: &str| if is_private { format!("«{part}»") } else { part.to_owned() };
        let (first, second) = encoded.split_at(76);
        check(&format!(
            "\n=== a.yaml\nwhole: {}\nwrapped: |\n  {}\n  {}\nnext: 1",
            marked(&encoded),
            marked(first),
            marked(second)
        ));
    }
}

#[test]
fn masks_are_reported_and_found_again() {
    let mut text = filled("a\nghp_{36} ghp_{36}\n\ntoken = '{36}'\n", &mut Rng::with_seed(1));
    assert_eq!(mask(&mut text), Masked { count: 3, lines: vec![2, 4] });
    let mut text = "A=1\nB='true'\nREDACT_ALL=yes please\n".to_owned();
    mask_file(".env", &mut text);
    assert_eq!(Vec::from_iter(masks_in(&text).map(|mask| &text[mask])), ["*", "REDA", "REDACTEDXX"]);
}

#[test]
fn no_text_has_a_line_or_an_offset_moved() {
    let mut random = Rng::with_seed(7);
    let words = filled(
        "{44}|{300}|Q7a!b2c3|token|PASSWORD|_key|name|value|=|:| |\"|'|\\|\n|\n  |é|日|://|@|@tcp(|ghp_|eyJ|.|,|(|)|{|}|<|>|</|\
         <![CDATA[|]]>|- |#|$|-----BEGIN PRIVATE KEY-----|-----END|Bearer |b|curl | -u |\"kty\"|\"d\"|kind: Secret\ndata:\n  ",
        &mut random,
    );
    let words: Vec<&str> = words.split('|').collect();
    let line_ends = |text: &str| (text.len(), Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes())));
    for round in 0..20_000 {
        let original: String = (0..random.usize(..16)).map(|_| words[random.usize(..words.len())]).collect();
        let mut text = original.clone();
        mask_file(["a.yaml", ".env", "secrets.txt", "a.tf"][round % 4], &mut text);
        assert_eq!(line_ends(&text), line_ends(&original), "{original:?}");
    }
}

#[test]
fn files_are_known_by_their_names() {
    for path in ["deploy/id_ed25519", "config/Master.KEY", "home/.kube/config", ".docker/config.json", ".vault-token"] {
        assert!(is_secret_file(path, b""), "{path}");
    }
    for path in ["id_ed25519.pub", "keys.rs", "docker/config.json", ".env"] {
        assert!(!is_secret_file(path, b""), "{path}");
    }
    assert!(is_secret_file("deploy", b"-----BEGIN OPENSSH PRIVATE KEY-----\n"));
    assert!(!is_secret_file("ca.pem", b"-----BEGIN CERTIFICATE-----\n"));
    for path in [".env", "api/.env.production", "prod.env", ".env_local", ".env.yaml"] {
        assert!(is_environment_file(path), "{path}");
    }
    for path in [".env.example", "sample.env", "src/env.py", ".env.ts", ".env.local.php", ".environment.rb"] {
        assert!(!is_environment_file(path), "{path}");
    }
}
