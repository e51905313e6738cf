use std::sync::Arc;

use snapdex_model::{FileEdges, FileTraits, ParseStatus, TextForm};

use crate::{Digest, FileHeader, Layer, LayerWriter, PartWriter, Postings, PreparedFile, View};

/// A layer with the edges of `a.py`, and with its content if it is a base.
fn layer(is_base: bool, edges: &FileEdges) -> Arc<Layer> {
    let part = PartWriter::in_memory();
    let mut writer = LayerWriter::new(part.clone()).unwrap();
    let header = FileHeader {
        path: "a.py".to_owned(),
        language: "python".to_owned(),
        encoding: "UTF-8".to_owned(),
        form: TextForm::PLAIN,
        source_digest: Digest::of(b""),
        text_digest: Digest::of(b""),
        status: ParseStatus::Parsed,
        traits: FileTraits::default(),
    };
    let file = PreparedFile::new(header, "", Vec::new(), Default::default()).unwrap();
    let row = is_base.then(|| writer.add_file(&file).unwrap());
    writer.add_edges("a.py", row, edges).unwrap();
    writer.finish(Postings::default()).unwrap();
    Arc::new(Layer::open(part.into_memory_part()).unwrap())
}

#[test]
fn the_top_layer_with_a_files_edges_says_whether_its_resolution_failed() {
    let edges = |has_failed| FileEdges { has_failed, ..FileEdges::default() };
    for failures in [&[false][..], &[true], &[false, true], &[true, false]] {
        let layers = failures.iter().enumerate().map(|(height, &has_failed)| layer(height == 0, &edges(has_failed)));
        let view = View::new(vec![(String::new(), layers.collect())]);
        let (id, has_failed) = (view.file_at(0, "a.py").unwrap().unwrap(), failures[failures.len() - 1]);
        assert_eq!(view.file(id).unwrap().status.is_incomplete(), has_failed, "{failures:?}");
        assert_eq!(view.failed_files(0).unwrap(), Vec::from_iter(has_failed.then_some(id)));
        assert_eq!(view.resolved_edges(id).unwrap(), edges(has_failed));
        assert_eq!(view.parse_status(id).unwrap(), ParseStatus::Parsed);
    }
}
