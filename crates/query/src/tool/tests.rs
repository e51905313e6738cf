use expect_test::expect;
use serde_json::{Value, json};

use super::*;
use crate::{Evidence, Freshness};

struct Repeat;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Request {
    /// What to repeat.
    ///
    /// Only `--help` shows this.
    words: Vec<String>,
    /// How often.
    times: Option<usize>,
    case: Option<Case>,
    #[serde(default)]
    strict: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Case {
    /// As given.
    Kept,
    Upper,
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    strict: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Item {
    path: String,
}

impl Tool for Repeat {
    const NAME: &str = "repeat";
    const DESCRIPTION: &str = "Repeats words.";
    const POSITIONAL: &[&str] = &["words"];
    const EXAMPLES: &[&str] = &[];
    const EXTRA_FORMATS: &[Format] = &[Format::Markdown];

    type Request = Request;
    type Summary = Summary;
    type Item = Item;

    fn run(_: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let total = request.times.unwrap_or(1) * request.words.len();
        let all = request.words.iter().cycle().zip(0..total).map(|(word, n)| Item { path: format!("{word}/{n}") });
        let mut answer = Answer::new(Summary { strict: request.strict }, scope.page(all).collect(), total);
        answer.next = Some(Step::new::<Repeat>(&[("words", "it's"), ("max_tokens", "99")]));
        Ok(answer)
    }

    fn text(page: &Page<Self>) -> String {
        let lines: String = page.results.iter().map(|item| format!("{}\n", item.path)).collect();
        format!("{} words\n{lines}", page.total)
    }

    fn path(item: &Item) -> Option<&str> {
        Some(&item.path)
    }
}

fn ask_as(caller: Caller, evidence: &Evidence, arguments: Value) -> Result<String> {
    let context = Context::new(snapdex_snapshot::View::default(), evidence.clone());
    Ok(Definition::of::<Repeat>(Weight::Light).prepare(serde_json::from_value(arguments)?, caller)?.run(&context)?.text)
}

fn ask(arguments: Value) -> Result<String> {
    ask_as(Caller::Agent, &Evidence { snapshot: "0123456789".into(), ..Evidence::default() }, arguments)
}

#[test]
fn the_input_schema_is_flat() {
    expect![[r#"{"type":"object","properties":{"words":{"type":"array","items":{"type":"string"},"description":"What to repeat"},"times":{"type":"integer","description":"How often"},"case":{"type":"string","enum":["upper","kept"]},"strict":{"type":"boolean"},"repo":{"type":"string"},"limit":{"type":"integer"},"cursor":{"type":"string"},"max_tokens":{"type":"integer"},"format":{"type":"string","enum":["text","json","markdown"]}},"required":["words"]}"#]].assert_eq(&Value::from(Definition::of::<Repeat>(Weight::Light).input_schema()).to_string());
}

#[test]
fn arguments_may_arrive_as_strings() {
    let exact = ask(json!({"words": ["a", "b"], "times": 2, "strict": true, "format": "json"})).unwrap();
    let loose = json!({
        "words": r#"["a", "b"]"#, "times": "2", "strict": "True", "format": "JSON",
        "maxTokens": 500.0, "cursor": "", "case": null,
    });
    assert_eq!(ask(loose).unwrap(), exact);
}

#[test]
fn bad_arguments_say_what_would_do() {
    let errors = [
        json!({}),
        json!({"words": "a", "time": 1}),
        json!({"words": "a", "times": -1}),
        json!({"words": "a", "format": "sarif"}),
        json!({"words": "a", "limit": 0}),
        json!({"words": "a", "cursor": "next"}),
        json!({"words": "a", "format": "json", "max_tokens": 10}),
    ];
    expect![[r#"
        argument `words`: it is required. Give a list of strings.
        argument `time`: there is no such argument. Use words, times, case, strict, repo, limit, cursor, max_tokens, format.
        argument `times`: -1 is not a whole number, 0 or more.
        argument `format`: "sarif" is not one of text, json, markdown.
        argument `limit`: 0 leaves no room for an answer. Give more, or leave it out.
        argument `cursor`: this is not a cursor. Copy it from the last answer, or leave it out.
        max_tokens is too small for this answer. Ask again with at least 39.
    "#]].assert_eq(&errors.map(|arguments| format!("{}\n", ask(arguments).unwrap_err())).concat());
}

#[test]
fn text_marks_stale_files_and_disarms_control_characters() {
    let evidence = Evidence {
        snapshot: "0123456789".into(),
        freshness: Freshness::Stale,
        stale_paths: std::sync::Arc::new(["a/0".to_owned()].into()),
        notes: vec!["Run `snapdex index`.".into()],
        ..Evidence::default()
    };
    let arguments = |format| json!({"words": ["a", "\u{1b}[2J"], "times": 2, "limit": 2, "format": format});
    let replies = [(Caller::Agent, "text"), (Caller::CommandLine, "text"), (Caller::Agent, "json")];
    let replies = replies.map(|(caller, format)| ask_as(caller, &evidence, arguments(format)).unwrap());
    expect![[r#"
        4 words  (stale, 0123456)
        a/0
        \u001b[2J/1
        note: Run `snapdex index`.
        stale, changed since indexed: a/0
        2 more: cursor=2-6de34387e65f · next: repeat words='it'\''s' max_tokens=99

        4 words  (stale, 0123456)
        a/0
        \u001b[2J/1
        note: Run `snapdex index`.
        stale, changed since indexed: a/0
        2 more: --cursor 2-6de34387e65f · next: snapdex repeat 'it'\''s' --max-tokens 99

        {"snapshot":"0123456789","freshness":"stale","strict":false,"results":[{"path":"a/0","stale":true},{"path":"\u001b[2J/1"}],"omitted":2,"cursor":"2-6de34387e65f","notes":["Run `snapdex index`."]}"#]].assert_eq(&replies.join("\n\n"));
}

#[test]
fn json_escapes_hidden_characters_and_keeps_its_meaning() {
    let text = ask(json!({"words": "a\u{202e}\u{9b}", "format": "json"})).unwrap();
    assert!(text.contains(r"a\u202e\u009b/0"), "{text}");
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["results"][0]["path"], "a\u{202e}\u{9b}/0");
}

#[test]
fn pages_hold_every_result_once() {
    let (mut seen, mut cursor) = (Vec::new(), Value::Null);
    loop {
        let arguments = json!({"words": "a", "times": 100, "format": "json", "max_tokens": 120, "cursor": cursor});
        let page: Value = serde_json::from_str(&ask(arguments).unwrap()).unwrap();
        seen.extend(page["results"].as_array().unwrap().iter().map(|item| item["path"].clone()));
        assert_eq!(page["omitted"], 100 - seen.len());
        cursor = page["cursor"].clone();
        if cursor.is_null() {
            break;
        }
    }
    assert_eq!(seen, (0..100).map(|n| format!("a/{n}")).collect::<Vec<_>>());
}

#[test]
fn a_cursor_serves_one_request_over_one_snapshot() {
    let first = ask(json!({"words": "a", "times": 9, "limit": 2, "format": "json"})).unwrap();
    let cursor = serde_json::from_str::<Value>(&first).unwrap()["cursor"].clone();
    let same = json!({"words": "a", "times": 9, "cursor": cursor});
    assert!(ask(same.clone()).unwrap().contains("\na/2\n"));
    assert!(matches!(ask(json!({"words": "b", "times": 9, "cursor": cursor})), Err(crate::Error::CursorMismatch)));
    assert!(matches!(ask_as(Caller::Agent, &Evidence::default(), same), Err(crate::Error::CursorOutdated)));
}

#[test]
fn no_reply_exceeds_its_budget() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        let words: Vec<String> = (0..3).map(|_| "日本 x_y ".repeat(random.usize(1..20))).collect();
        let (budget, format) = (random.usize(20..600), random.choice(["text", "json", "markdown"]).unwrap());
        match ask(json!({"words": words, "times": random.usize(0..40), "max_tokens": budget, "format": format})) {
            Ok(text) => assert!(tiktoken_rs::cl100k_base_singleton().encode_ordinary(&(text + "\n")).len() <= budget),
            Err(crate::Error::BudgetTooSmall { needed }) => assert!(needed > budget && format != "text"),
            Err(error) => panic!("{error}"),
        }
    }
}
