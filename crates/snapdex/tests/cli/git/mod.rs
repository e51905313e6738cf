//! The `git` tool.

mod checkout;
mod fuller;
mod log;
mod mistakes;

use std::fs;

use crate::support::Project;

const CART: &str = "def total(prices):\n    return sum(prices)\n\n\ndef count(prices):\n    return len(prices)\n";

fn token() -> String {
    format!("ghp_{}", "aB3dE5gH7jK9mN1pQ2rS4tU6vW8xY0zC1fL5")
}

/// Without the space that starts a hunk's empty line, which formatting would take from the expected text.
fn transcript(project: &Project, command_lines: &[&str]) -> String {
    project.transcript(command_lines).replace(" \n", "\n")
}

/// Four commits, with a rename, an alias in `.mailmap` and owners.
fn shop() -> Project {
    let project =
        Project::new("//- /CODEOWNERS\n* @acme/all\n/shop/ @acme/cart\n//- /.mailmap\nBob <rob@example.com>\n");
    project.write("cart.py", CART);
    project.write("test_cart.py", "def test_total(): pass\n");
    project.commit("Ann", "Add the cart");
    project.write("cart.py", CART.replace("sum(prices)", "round(sum(prices))"));
    project.write("test_cart.py", "def test_rounding(): pass\n");
    project
        .commit("Bob", &format!("Round the total\n\nCents drifted with {}.\nReported-by: <cy@example.com>", token()));
    fs::create_dir(project.root().join("shop")).unwrap();
    project.git(&["mv", "cart.py", "shop/cart.py"]);
    project.commit("Ann", "Move the cart");
    project.write("shop/cart.py", CART.replace("sum(prices)", "round(sum(prices))").replace("len(", "len(set("));
    project.commit("Rob", "Count \u{1b}[31mdistinct prices");
    project.stdout(&["index", "--model", "none"]);
    project
}
