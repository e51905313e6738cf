use std::path::Path;

use snapdex_syntax::{Extractor, Limits, detect};

use super::*;

#[test]
fn the_facts_of_every_fixture_come_back_as_they_were() {
    let (mut extractor, mut sites) = (Extractor::new(), 0);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in ignore::WalkBuilder::new(root.join("../../fixtures")).add(root.join("src")).build() {
        let path = entry.unwrap().into_path();
        let (name, text) = (path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap_or_default());
        let Some(language) = detect(name, &text) else { continue };
        let facts = extractor.extract(language, &text, &Limits::default());
        assert_eq!(unpack::<Outline>(name, &pack(name, &facts.outline).unwrap()).unwrap(), facts.outline, "{name}");
        assert_eq!(unpack::<Body>(name, &pack(name, &facts.body).unwrap()).unwrap(), facts.body, "{name}");
        sites += facts.body.sites.len();
    }
    assert!(sites > 1000);
}

#[test]
fn garbled_facts_are_an_error_or_other_facts() {
    let text = include_str!("tables.rs");
    let facts = Extractor::new().extract(detect("tables.rs", text).unwrap(), text, &Limits::default());
    let (outline, body) = (pack("", &facts.outline).unwrap(), pack("", &facts.body).unwrap());
    let (mut random, mut noticed) = (fastrand::Rng::with_seed(1), 0);
    let mut garble = |packed: &Packed| {
        let mut bytes = packed.unpack().unwrap();
        let at = random.usize(..bytes.len());
        bytes[at..].iter_mut().take(random.usize(1..6)).for_each(|byte| *byte = random.u8(..));
        Packed::new(&bytes).unwrap()
    };
    for _ in 0..1000 {
        noticed += usize::from(unpack::<Outline>("", &garble(&outline)).is_err());
        noticed += usize::from(unpack::<Body>("", &garble(&body)).is_err());
    }
    assert!(noticed > 0);
}
