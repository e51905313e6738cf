use std::convert::Infallible;

use super::*;

/// A repository with one import and one file.
struct Stub(&'static str, (&'static str, &'static str));

const BARE: Stub = Stub("", ("", ""));

impl Project for Stub {
    type Error = Infallible;

    fn imports(&self, module: &str) -> Result<bool, Infallible> {
        Ok(self.0 == module)
    }

    fn text(&self, path: &str) -> Result<Option<String>, Infallible> {
        Ok((self.1.0 == path).then(|| self.1.1.to_owned()))
    }
}

#[test]
fn no_rule_holds_for_an_ordinary_module() {
    for framework in FRAMEWORKS.iter() {
        for place in &framework.places {
            assert!(place.names_only || !place.files.hold("shop/cart.py"), "{}", place.role);
            assert!(!(place.files.hold("shop/cart.py") && place.names.hold("total")), "{}", place.role);
        }
        for base in &framework.bases {
            assert!(!base.written.hold("Cart") && !base.calls.hold("total"));
        }
    }
}

#[test]
fn a_framework_counts_only_where_it_shows() {
    let command = "shop/management/commands/tidy.py";
    assert_eq!(file_role(&BARE, command), Ok(None));
    assert_eq!(file_role(&Stub("django", ("", "")), command), Ok(Some("a Django command")));
    let next = Stub("", ("web/package.json", r#"{"dependencies":{"next":"15"}}"#));
    assert_eq!(file_role(&next, "web/app/cart/page.tsx"), Ok(Some("a Next.js route")));
    assert_eq!(file_role(&next, "admin/app/cart/page.tsx"), Ok(None));
    assert_eq!(file_role(&next, "web/app/cart/row.tsx"), Ok(None));
}

#[test]
fn only_the_definitions_that_are_looked_for_have_a_role() {
    let (alembic, path) = (Stub("alembic", ("", "")), "db/versions/sqlite/1_start.py");
    assert_eq!(definition_role(&alembic, path, "upgrade"), Ok(Some("an Alembic migration")));
    assert_eq!(definition_role(&alembic, path, "leftover"), Ok(None));
}

#[test]
fn a_known_base_calls_only_its_hooks() {
    let calls = |base, method| base_calls(&Stub("django", ("", "")), "shop/models.py", base, method);
    assert_eq!(calls("models.Model", "clean"), Ok(Some(true)));
    assert_eq!(calls("models.Model", "total"), Ok(Some(false)));
    assert_eq!(calls("View", "total"), Ok(None));
}
