//! The `read` tool.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn symbols_lines_and_files_are_read() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
        "read CardGateway.charge shop/cart.py:8-9",
        "read shop/cart.py:12",
        "read shop/__init__.py",
        "read shop.payment.rounded roundd",
        "read Cart --limit 2",
    ]));
}

#[test]
fn mistakes_say_what_would_do() {
    let asked = ["read shop/cart.py:90-99", "read shop/cart.py:9-3", "read shop", "read ../outside.py", "read total"];
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn pages_join_to_the_whole_file() {
    let text: String = (0..150).map(|n| format!("line_{n} = 'é{n}'\n")).collect();
    let project = Project::indexed(&format!("//- /a.py\n{text}"));
    let (mut read, mut pages, mut cursor) = (String::new(), 0, Some(String::new()));
    while let Some(at) = cursor {
        let page = project.json(&["read", "a.py", "--max-tokens", "500", "--cursor", &at]);
        read += page["results"][0]["text"].as_str().unwrap();
        (pages, cursor) = (pages + 1, page["cursor"].as_str().map(str::to_owned));
    }
    assert!(pages > 1);
    assert_eq!(read, text);
}
