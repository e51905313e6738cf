//! What a file says about names and types, in terms that no language owns.
//!
//! Facts are a graph of [`Def`]s (anything declared) and [`Expr`]s (anything that has a type). The part of the
//! graph that other files can reach is the [`Outline`], which holds no position, so that it stays the same when
//! lines move. The rest is the [`Body`], whose numbers continue the outline's. [`Facts`] reads the two as one.
//!
//! Locals are bound during extraction, so that only the scopes that other files can add to are left to resolve.

pub mod class_based;
mod def;
mod expr;
mod family;
pub mod flows;
mod ids;
mod parts;
mod reader;
pub mod script;
mod tables;

pub use def::{Def, DefKind, Flags, Space};
pub use expr::Expr;
pub use family::Family;
pub use ids::{DefId, ExprId, ListId, NameId, Renumber};
pub use parts::{Body, ImportSite, Outline, Site};
pub use reader::Facts;
pub use tables::Tables;
