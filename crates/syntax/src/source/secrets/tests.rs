//! Credentials are made up at run time, so that no scanner takes this file for a leak.

use super::*;

fn random(length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.alphanumeric()).collect()
}

/// Checks that just the parts between `«` and `»` are masked.
#[track_caller]
fn check(annotated: &str) {
    let parts = || annotated.split(['«', '»']);
    let masked = |part: &str| format!("{MASK:X<width$.width$}", width = part.len());
    let expected: String =
        parts().enumerate().map(|(at, part)| if at % 2 == 1 { masked(part) } else { part.into() }).collect();
    let mut text: String = parts().collect();
    mask(&mut text);
    assert_eq!(text, expected);
    assert_eq!(mask(&mut text), Masked::default(), "masking again finds nothing");
}

#[test]
fn tokens_keep_their_prefix() {
    check(&format!("// é ghp_«{}» é", random(36)));
    check(&format!("id: AKIA«{}»\n", random(16).to_uppercase()));
    check(&format!("client('sk-«proj-{}»')", random(48)));
    check(&format!("jwt eyJ«{}.eyJ{}.{}»", random(20), random(30), random(43)));
    check(&format!("Authorization: Bearer «{}»", random(32)));
}

#[test]
fn values_of_secret_names_are_masked() {
    let key = random(40);
    for template in [
        "API_KEY = '@'",
        "{\"clientSecret\": \"@\"}",
        "const AUTH_TOKEN: &str = \"@\";",
        "token := `@`",
        "config['api-key'] = b'@'",
        "#define SECRET_KEY \"@\"",
        "<apiKey>@</apiKey>",
        "aws_secret_access_key = @\n",
        "  token: @ # ours",
        "Name=a;AccountKey=@;Suffix=b",
        "postgres://app:@\x40db/shop",
    ] {
        check(&template.replacen('@', &format!("«{key}»"), 1));
    }
    check("password = \"«hunter2hunter»\"");
    check("DB_PASSWORD=«Tr0ub4dor»\n");
}

#[test]
fn code_and_examples_are_left_alone() {
    for text in [
        "token = self.get_next_token_v2(request)",
        "password: Utf8String\n",
        "password = base64Encoded2\n",
        "secret = settings.OAUTH2_S3_V4_KEY1\n",
        "fail(\"Unknown token \"+u[0].a1b2(c3)+d4,e5=\"x\")",
        "url = \"?password=\"+form.pass1+\"&\"",
        "<password>${env.DB_PASSWORD_2}</password>",
        "if token == 'a1b2c3d4e5f6a7b8c9': pass",
        "password = 'password123'",
        "PASSWORD = \"${DB_PASSWORD_2}\"",
        "token = f'{user.id}a1b2c3d4e5f6g7h8'",
        "cache_key = 'a1b2c3d4e5f6a7b8c9d0'",
        "\"password\": \"Enter at least 8 characters\"",
        "api_key = 'your_api_key_1a2b3c4d5e'",
        "https://user:password@example.com:8080/a@b",
        "class='task-list-item-checkbox-is-checked-and-disabled'",
        "if pem.starts_with(\"-----BEGIN PRIVATE KEY-----\") { parse(pem, \"-----END PRIVATE KEY-----\") }",
    ] {
        check(text);
    }
}

#[test]
fn private_keys_are_masked_inside_any_quoting() {
    let (line, last) = (random(64), random(12));
    for gap in ["\n", "\\n", "\\n\" +\n    \"", "\n+", "\n//"] {
        let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} RSA PRIVATE KEY-----"));
        check(&format!("\"{begin}{gap}«{line}»{gap}«{line}»{gap}«{last}==»{gap}{end}\""));
    }
    check(&format!("-----BEGIN CERTIFICATE-----\n{line}\n-----END CERTIFICATE-----"));
}

#[test]
fn masked_lines_are_reported() {
    let mut text = format!("a\nghp_{0} ghp_{0}\n\ntoken = '{0}'\n", random(36));
    assert_eq!(mask(&mut text), Masked { count: 3, lines: vec![2, 4] });
}

#[test]
fn no_text_has_a_line_or_a_character_moved() {
    let key = random(44);
    let pieces = [
        &key,
        "token",
        "PASSWORD",
        "_key",
        "=",
        ":",
        " ",
        "\"",
        "'",
        "\\",
        "\n",
        "é",
        "日",
        "://",
        "@",
        "ghp_",
        "eyJ",
        ".",
        "-----BEGIN PRIVATE KEY-----",
        "-----END",
        "Bearer ",
        "b",
    ];
    let landmarks =
        |text: &str| -> Vec<_> { text.char_indices().filter(|&(_, c)| c == '\n' || !c.is_ascii()).collect() };
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5000 {
        let original: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut text = original.clone();
        mask(&mut text);
        assert_eq!((text.len(), landmarks(&text)), (original.len(), landmarks(&original)), "{original:?}");
    }
}

#[test]
fn key_and_environment_files_stay_out() {
    for path in [".env", "api/.env.production", "prod.env", "deploy/id_ed25519", "config/Master.KEY"] {
        assert!(is_secret_file(path, b""), "{path}");
    }
    for path in [".env.example", "sample.env", "src/env.py", "id_ed25519.pub", "keys.rs"] {
        assert!(!is_secret_file(path, b""), "{path}");
    }
    assert!(is_secret_file("deploy", b"-----BEGIN OPENSSH PRIVATE KEY-----\n"));
    assert!(!is_secret_file("ca.pem", b"-----BEGIN CERTIFICATE-----\n"));
}
