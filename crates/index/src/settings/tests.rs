use expect_test::expect;
use tempfile::TempDir;

use super::*;

fn folder_with(bytes: impl AsRef<[u8]>) -> TempDir {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join(SETTINGS_FILE), bytes).unwrap();
    root
}

#[test]
fn files_are_read_as_people_save_them() {
    let text =
        "name = \"café\"\nexclude = [\"src\\tests\", 'dist/']\n[limits]\nfile_size = \"1.5 MiB\"\nnesting = 50\n";
    let expected = Settings {
        name: Some("café".into()),
        exclude: vec!["src/tests".into(), "dist/".into()],
        limits: LimitSettings { file_size: Some(3 << 19), nesting: Some(50), ..Default::default() },
        ..Settings::default()
    };
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), windows.into_bytes(), utf16] {
        assert_eq!(Settings::load(folder_with(bytes).path()).unwrap(), expected);
    }
}

#[test]
fn a_name_comes_from_the_flag_then_the_settings_then_the_folder() {
    let root = folder_with("name = 'shop'");
    let settings = Settings::load(root.path()).unwrap();
    assert_eq!(settings.repository_name(Some("given"), root.path(), None), "given");
    assert_eq!(settings.repository_name(None, root.path(), None), "shop");
    let plain = root.path().join("plain");
    fs::create_dir(&plain).unwrap();
    assert_eq!(Settings::load(&plain).unwrap().repository_name(None, &plain.join("."), None), "plain");
}

#[test]
fn only_a_file_that_the_user_names_may_list_other_folders() {
    let toml = "[[repositories]]\npath = 'libs\\core'\n[[repositories]]\npath = '~/shop'";
    let json = r#"{"repositories": [{"path": "libs\\core"}, {"path": "~/shop"}]}"#;
    for root in [toml, json].map(folder_with) {
        let members = Settings::read(&root.path().join(SETTINGS_FILE)).unwrap().repositories;
        let paths: Vec<_> = members.into_iter().map(|member| member.path).collect();
        assert_eq!(paths, [root.path().join("libs/core"), std::env::home_dir().unwrap().join("shop")]);
        assert!(matches!(Settings::load(root.path()), Err(SettingsError::Workspace(_))));
    }
}

#[test]
fn mistakes_give_their_line_and_a_remedy() {
    let mistakes = [
        "name = 'a'\n\nexlude = []",
        "[limits]\nmax_file_size = 1",
        "{\n\"Name\": \"a\"}",
        "[limits]\nfile_size = '5 GiB'",
        "exclude = [\"src\\gen\"]",
        "name = “shop”",
    ];
    let errors = mistakes.map(|text| {
        let error = Settings::load(folder_with(text).path()).unwrap_err().to_string();
        error[error.find(SETTINGS_FILE).unwrap()..].to_owned() + "\n"
    });
    expect![[r#"
        snapdex.toml:3: unknown key `exlude`
          The nearest key is `exclude`. The keys here are: name, exclude, limits, health, repositories.
        snapdex.toml:2: unknown key `max_file_size`
          The nearest key is `file_size`. The keys here are: file_size, parse_size, line_length, nesting, parse_effort.
        snapdex.toml:2: unknown key `Name`
          The nearest key is `name`. The keys here are: name, exclude, limits, health, repositories.
        snapdex.toml:2: expected a size of up to 1 GiB, such as 500000 or "2 MiB"
          Correct that line; docs/settings.md describes each key.
        snapdex.toml:1: missing escaped value, expected `b`, `e`, `f`, `n`, `r`, `\`, `"`, `x`, `u`, `U`
          Write paths with `/`, or double each `\`.
        snapdex.toml:1: string values must be quoted, expected literal string
          Use straight quotes.
    "#]]
    .assert_eq(&errors.concat());
}
