mod csharp;
mod dart;
mod kotlin;
mod scala;
mod swift;

use snapdex_model::ParseStatus;
use snapdex_syntax::{Extractor, Language, Limits};

#[test]
fn the_preludes_parse() {
    let preludes = [
        ("csharp", include_str!("../preludes/csharp.txt")),
        ("dart", include_str!("../preludes/dart.txt")),
        ("kotlin", include_str!("../preludes/kotlin.txt")),
        ("scala", include_str!("../preludes/scala.txt")),
        ("swift", include_str!("../preludes/swift.txt")),
    ];
    for (language, text) in preludes {
        let facts = Extractor::new().extract(Language::named(language).unwrap(), text, &Limits::default());
        assert_eq!(facts.status, ParseStatus::Parsed, "{language} at {:?}", facts.error_lines);
    }
}
