//! What compilers said of a file besides its edges.

use snapdex_model::{Annotation, AnnotationKind};

use super::{FileId, View};
use crate::Result;
use crate::table::partition_point;
use crate::tables::Annotations;

impl View {
    /// A file's annotations, by kind and then by offset.
    pub fn annotations_in(&self, file: FileId) -> Result<Vec<Annotation>> {
        let Some((place, edge_file)) = self.edges_of(file)? else { return Ok(Vec::new()) };
        let Some(table) = place.layer.optional_table::<Annotations>()? else { return Ok(Vec::new()) };
        let first_from = |wanted: u32| partition_point(table.rows, |row| Ok(table.edge_file.get(row)? < wanted));
        let mut annotations = Vec::new();
        for row in first_from(edge_file)?..first_from(edge_file + 1)? {
            // A later release may add kinds.
            if let Some(kind) = AnnotationKind::from_code(table.kind.get(row)?) {
                let (offset, line, key) = (table.offset.get(row)?, table.line.get(row)?, table.key.get(row)?);
                annotations.push(Annotation { kind, offset, line, key, text: table.text.get(row)?.to_owned() });
            }
        }
        Ok(annotations)
    }
}
