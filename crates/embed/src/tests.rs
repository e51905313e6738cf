//! Tests of the crate as its users see it.

mod cache;
mod endpoint;
mod table;

use crate::testing::TinyModel;

fn tiny() -> TinyModel {
    TinyModel::new(&[&["delete", "remove"], &["user", "account"], &["cafe"], &["##ing"], &["中"]])
}
