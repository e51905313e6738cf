//! The `overview` tool.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn a_map_has_entry_points_modules_key_symbols_and_gaps() {
    let project = Project::indexed(&format!("{SHOP}//- /shop/broken.py\ndef (:\n//- /logo.png\n\0\0\0\n"));
    expect![""].assert_eq(&project.transcript(&["overview", "overview --max-tokens 180", "overview tests"]));
}

#[test]
fn an_outline_gives_up_its_inner_symbols_first() {
    let asked = ["overview shop/cart.py", "overview cart.py --limit 3", "overview shop/carts.py"];
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn an_empty_repository_has_an_empty_map() {
    expect![""].assert_eq(&Project::indexed("").transcript(&["overview"]));
}
