use std::sync::Arc;

use serde_json::json;

use super::tiny;
use crate::{TokenTable, math};

fn cosine(table: &TokenTable, left: &str, right: &str) -> f32 {
    math::dot(&table.word_vector(left).unwrap().unwrap(), &table.word_vector(right).unwrap().unwrap())
}

#[test]
fn synonyms_are_near_and_unknown_words_have_no_vector() {
    let table = tiny().convert().unwrap().table().unwrap();
    assert!(cosine(&table, "delete", "REMOVE") > 0.999);
    assert!(cosine(&table, "cafe", "Café") > 0.999);
    assert!(cosine(&table, "delete", "user") < 0.5);
    assert_eq!(table.word_vector("ж").unwrap(), None);
    assert_eq!(table.text_vector([("", 1.0), ("ж", 1.0)]).unwrap(), None);

    let text = table.text_vector([("delete", 3.0), ("user", 1.0)]).unwrap().unwrap();
    let towards = |word| math::dot(&text, &table.word_vector(word).unwrap().unwrap());
    assert!(towards("remove") > 0.9 && towards("account") < 0.7);
}

#[test]
fn the_built_in_wordpiece_agrees_with_the_tokenizers_crate() {
    let built_in = tiny().convert().unwrap();
    let mut general = tiny();
    general.tokenizer["normalizer"] = json!({"type": "Sequence", "normalizers": [general.tokenizer["normalizer"]]});
    let general = general.convert().unwrap();
    assert_ne!(built_in.description, general.description);

    let (built_in, general) = (built_in.table().unwrap(), general.table().unwrap());
    let long = "a".repeat(99);
    let parts = ["delete", "User", "ing", "x", "7", "_", " ", "é", "中", "ж", "\u{0}", "##", &long];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let word: String = (0..random.usize(..5)).map(|_| random.choice(parts).unwrap()).collect();
        assert_eq!(built_in.tokenize(&word).unwrap(), general.tokenize(&word).unwrap(), "{word:?}");
    }
}

/// A snapshot's id depends on these bytes. If they change on purpose, raise the table's version.
#[test]
fn conversion_gives_the_same_bytes_everywhere() {
    let description = serde_json::to_value(tiny().convert().unwrap().description).unwrap();
    let digest = "feb61b5839edb2a0ff54692216754f4bed319611a827edbd01de196fb4b66530";
    assert_eq!(description, json!({"name": "tiny", "dimensions": 48, "kind": "static", "digest": digest}));
}

#[test]
fn a_damaged_table_never_panics() {
    let intact = tiny().convert().unwrap().bytes;
    let look_up = |bytes: Vec<u8>| TokenTable::open(Arc::new(bytes))?.text_vector([("deleting", 1.0), ("中", 1.0)]);
    for length in [0, 31, 32, 500, intact.len() - 1] {
        assert!(look_up(intact[..length].to_vec()).unwrap_err().to_string().contains("malformed"));
    }
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..500 {
        let mut bytes = intact.to_vec();
        bytes[random.usize(..if round % 2 == 0 { 32 } else { intact.len() })] = random.u8(..);
        if let Ok(Some(vector)) = look_up(bytes) {
            assert!(vector.iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn files_that_are_no_model_are_explained() {
    let problem = |damage: fn(&mut crate::testing::TinyModel)| {
        let mut model = tiny();
        damage(&mut model);
        model.convert().err().unwrap().to_string()
    };
    assert!(problem(|model| model.tensors.truncate(100)).contains("its tensors do not load"));
    assert!(problem(|model| model.tokenizer = json!([])).contains("its tokenizer does not load"));
    assert!(problem(|model| model.tokenizer["model"]["vocab"]["far"] = json!(999)).contains("numbered 999"));
    assert!(problem(|model| *model.tensors.last_chunk_mut().unwrap() = f32::NAN.to_le_bytes()).contains("not finite"));
}
