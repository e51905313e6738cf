use snapdex_model::Span;
use tantivy::collector::Count;
use tantivy::query::TermQuery;
use tantivy::schema::IndexRecordOption;

use super::*;
use crate::{Layer, LayerWriter, PartWriter, Postings};

fn passage(symbol: Option<u32>) -> Passage {
    Passage { symbol, pieces: vec![Span { start: 1, end: 5 }, Span { start: 300, end: 70_000 }], role: Role::Test }
}

/// Three files in two segments. Each has 200 symbols, so that postings fill a block.
fn layer() -> Layer {
    let part = PartWriter::in_memory();
    LayerWriter::new(part.clone()).unwrap().finish(Postings::default()).unwrap();
    let mut writer = TextWriter::new(part.clone());
    for row in 0..3 {
        let file = FileDocuments::build(|builder| {
            for symbol in 0..200 {
                builder.add(Field::Text, &format!("the carts addToCart {}", 1000 * row + symbol), 2);
                builder.add(Field::Name, "total", 1);
                builder.finish(passage(Some(symbol)));
            }
        });
        writer.add(row, &file).unwrap();
        if row == 1 {
            writer.write_segment().unwrap();
        }
    }
    writer.finish().unwrap();
    Layer::open(part.into_memory_part()).unwrap()
}

#[test]
fn postings_lead_back_to_their_passages() {
    let index = layer().text_index().unwrap();
    let postings = |term| {
        let mut found = Vec::new();
        for segment in &index.segments {
            let first = segment.rows.start as usize;
            segment.postings(Field::Text, term, |document, count, _| found.push((first + document, count))).unwrap();
        }
        found
    };
    assert_eq!(postings("cart"), (0..600).map(|row| (row, 4)).collect::<Vec<_>>());
    assert_eq!((postings("2007"), postings("the"), postings("total")), (vec![(407, 2)], vec![], vec![]));
    assert_eq!(index.frequency(Field::Name, "total").unwrap(), 600);
    assert_eq!(index.passages.rows_of(2, Some(7)).unwrap(), 407..408);
    assert_eq!(index.passages.get(407).unwrap(), passage(Some(7)));
}

#[test]
fn the_same_input_gives_the_same_bytes_and_tantivy_opens_them() {
    let (first, second, folder) = (layer(), layer(), tempfile::tempdir().unwrap());
    for (name, blob) in first.part().blobs_under(FOLDER) {
        assert_eq!(blob.all().unwrap(), second.part().blob(&format!("{FOLDER}/{name}")).unwrap().all().unwrap());
        std::fs::write(folder.path().join(name), blob.all().unwrap()).unwrap();
    }
    let searcher = tantivy::Index::open_in_dir(folder.path()).unwrap().reader().unwrap().searcher();
    let query =
        TermQuery::new(tantivy::Term::from_field_text(Field::Text.into(), "addtocart"), IndexRecordOption::Basic);
    assert_eq!(searcher.search(&query, &Count).unwrap(), 600);
}
