//! One repository's layers, read as one.

use std::sync::Arc;

use snapdex_snapshot::{Layer, View};

/// A view of one repository's layers.
pub fn view_of(layers: &[Arc<Layer>]) -> View {
    View::new(vec![(String::new(), layers.to_vec())])
}
