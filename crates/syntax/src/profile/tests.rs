use snapdex_model::SymbolKind;

use super::{Part, Profile};
use crate::Language;

/// The text with each string in `«»` and each comment in `‹›`.
fn lexed(language: &str, text: &str) -> String {
    let (mut shown, mut end) = (String::new(), 0);
    for (part, span) in Profile::of(language).lexis.regions(text) {
        let [open, close] = if part == Part::String { ['«', '»'] } else { ['‹', '›'] };
        shown += &format!("{}{open}{}{close}", &text[end..span.start as usize], &text[span.range()]);
        end = span.end as usize;
    }
    shown + &text[end..]
}

#[test]
fn strings_and_comments_are_told_from_code() {
    for (language, expected) in [
        ("python", "f(«'#'», «\"\"\"a\n'\"\"\"») ‹# it's›\nx = «'open»\ny"),
        ("typescript", "«`a ${»b ? «`//`» : {c}«} d`»; x = «/[/*\"]/».test(y / 2) ‹// z›"),
        ("tsx", "<a>see http://host {link}</a> /* never closed"),
        ("vue", "‹<!-- a -->›<p @click=\"go\">it's //</p><script>f(«'x'») ‹// y ›</script> // z"),
        ("rust", "f::<'a>(«'\"'», r#«\"a\"//\"#», «'\\''») ‹/* /* */ */› x"),
        ("go", "«`\\`» + «\"\\\"\"» ‹// a›"),
        ("cpp", "1'000 + R«\"x(\")\n//)x\"» ‹/* a */›"),
        ("csharp", "«@\"c:\\\"\"\\\"» + «\"//\"» ‹// a›"),
        ("php", "it's <?php #[A] f(«'?>'») ‹# b ›?> // c"),
        ("ruby", "«\"a #{»h[«\"#\"»]«}\"» + «<<~SQL\n # x\n SQL»\n«%w[# a]» if ok? ‹# b›"),
        ("bash", "echo $# a#b \\' «'\\'» ‹# c›"),
        ("swift", "«\"a \\(»f(«\"b\"»)«) c\"»"),
        ("haskell", "f' x = x --> «'\"'» ‹-- a›"),
        ("yaml", "a: b#c ‹# d›"),
        ("", "# \"all\" // code"),
    ] {
        assert_eq!(lexed(language, &expected.replace(['«', '»', '‹', '›'], "")), expected, "{language}");
    }
}

#[test]
fn any_text_gives_ordered_regions_that_agree_with_each_offsets_part() {
    let pieces = "\" ' ` \\ / * # \n é { } ${ ( ) <? ?> <script </script << A r R @ % ? -- [[ (* \"\"\"";
    let (pieces, mut random) = (Vec::from_iter(pieces.split(' ')), fastrand::Rng::with_seed(7));
    for language in Language::all() {
        assert!(std::ptr::eq(language.profile, Profile::of(language.name)), "{language:?}");
        for _ in 0..200 {
            let text: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let (lexis, mut end) = (language.profile.lexis, 0);
            let mut cursor = lexis.regions(&text);
            for (part, span) in lexis.regions(&text) {
                assert!(end <= span.start && !span.of(&text).is_empty(), "{language:?} {text:?}");
                assert!(end == span.start || cursor.part_at(end) == Part::Code);
                assert_eq!(cursor.part_at(span.start), part);
                end = span.end;
            }
        }
    }
}

#[test]
fn each_language_has_its_own_identifiers_and_keywords() {
    let objection = |language, old, new| Profile::of(language).names.objection(SymbolKind::Function, old, new);
    for (language, old, allowed, refused) in [
        ("c", "size", "class new größe", "int restrict 2x a-b x²"),
        ("cpp", "size", "restrict", "class new and"),
        ("rust", "size", "r#type 大小", "type r#self r# $x"),
        ("csharp", "Size", "@event", "event string"),
        ("kotlin", "size", "`when` int", "when `"),
        ("ruby", "full?", "full too_full? fill!", "end full= Full a?b defined?"),
        ("ruby", "size=", "length=", "length"),
        ("php", "size", "length", "List ECHO"),
        ("haskell", "size", "size'", "Size where"),
        ("clojure", "size", "too-big? ->size", "def a/b"),
        ("typescript", "size", "$size type", "#size delete"),
        ("python", "size", "match _size", "lambda __size a.b"),
    ] {
        allowed.split(' ').for_each(|new| assert_eq!(objection(language, old, new), None, "{language} {new}"));
        refused.split(' ').for_each(|new| assert!(objection(language, old, new).is_some(), "{language} {new}"));
    }
    assert_eq!(objection("rust", "kind", "type").unwrap(), "is a reserved word. Give another, or r#type");
}
