use snapdex_model::ParseStatus;

use crate::source::prepare;
use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extraction, Extractor, Limits, detect};

const SAMPLES: [(&str, &str); 6] = [
    (
        "a.html",
        "{% extends 'é' %}{% block a %}<a href=\"/{{ b.c|d }}\">{# e #}{% for f in g %}{% endfor %}{% endblock %}",
    ),
    ("a.html", "<p th:fragment=\"a\" th:each=\"é : ${b.c}\"><a th:href=\"@{/d/{e}(e=*{f})}\">[[${g}]]</a></p>"),
    ("a.html.erb", "<%# é %><% a.each do |b| -%><a href=\"/<%= b %>\"><%% c %><% end %>"),
    (
        "a.blade.php",
        "@section('é')@foreach($a as $b){{ $b }}{{-- c --}}<x-d :e=\"$f\"/>@php g(); @endphp @endforeach @stop",
    ),
    (
        "a.cshtml",
        "@model A\n@if (b) { <p c=\"@d[1]\">é @(e)</p> } else { @:f\n }\n@do { g(@<i>@h</i>); } while (i);\n@code { int j; }",
    ),
    ("a.astro", "---\nconst a = 1;\n---\n<B c={`é${a}`} />{a < 2 && <><p>{a}</p><br></>}<script>f()</script>"),
];

fn extract(path: &str, text: &str) -> Extraction {
    Extractor::new().extract(detect(path, text).unwrap(), text, &Limits::default())
}

#[test]
fn a_template_is_known_by_its_name_or_its_folder() {
    for (path, text, language) in [
        ("a/show.html.erb", "", Some("erb")),
        ("a/show.blade.php", "", Some("blade")),
        ("a/show.php", "", Some("php")),
        ("a/Index.cshtml", "", Some("razor")),
        ("a/templates/mail.txt", "{{ name }}", Some("jinja")),
        ("a/templates/notes.txt", "plain", None),
        ("docs/tags.txt", "{% if %}", None),
    ] {
        assert_eq!(detect(path, text).map(|language| language.name), language, "{path}");
    }
}

#[test]
fn a_whole_template_parses_and_any_beginning_of_it_is_read() {
    for (path, text) in SAMPLES {
        assert_eq!(extract(path, text).status, ParseStatus::Parsed, "{text}");
        assert_prefixes_are_read(detect(path, text).unwrap(), text);
    }
}

#[test]
fn any_mixture_of_their_signs_is_read() {
    let pieces =
        Vec::from_iter(SAMPLES.iter().flat_map(|(_, text)| text.split_inclusive(|it: char| !it.is_alphanumeric())));
    let (mut random, mut extractor) = (fastrand::Rng::with_seed(16), Extractor::new());
    for (path, _) in SAMPLES.iter().cycle().take(6_000) {
        let text: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let facts = extractor.extract(detect(path, &text).unwrap(), &text, &Limits::default());
        assert!(facts.symbols.iter().all(|symbol| symbol.span.end as usize <= text.len()), "{text}");
    }
}

#[test]
fn an_error_has_its_line_and_keeps_what_is_around_it() {
    for (path, text) in [
        ("a.html", "{% block a %}{% endblock %}\n{% if b %}"),
        ("a.html", "{% block a %}{% endblock %}\n{% include 'b' "),
        ("a.html", "<p th:fragment=\"a\"></p>\n<p th:text=\"${b\">"),
        ("a.blade.php", "@yield('a')\n{{ $b"),
    ] {
        let facts = extract(path, text);
        assert_eq!((facts.status, &facts.error_lines[..]), (ParseStatus::Partial, &[2][..]), "{text}");
        assert_eq!(outline(&facts.symbols), ["public section a 1-1"]);
    }
    for (path, text) in [("a.erb", "<%= a %>\n<% b"), ("a.cshtml", "@a\n@if (b) { <p>"), ("a.astro", "<p>\n{a(")] {
        assert_eq!(extract(path, text).status, ParseStatus::Partial, "{text}");
    }
}

#[test]
fn markup_and_code_that_nest_without_end_are_an_error() {
    for (path, opening) in [("a.cshtml", "@if (a) { <p>\n"), ("a.astro", "{a && <p>\n")] {
        assert!(extract(path, &opening.repeat(5_000)).status.is_incomplete());
    }
}

#[test]
fn a_template_of_settings_is_masked_as_settings_are() {
    for (path, text) in [("database.yml.erb", "password: tr0ub4dor-and-3\n"), (".env.j2", "COLOUR=tr0ub4dor-and-3\n")] {
        assert!(!prepare(path, text.into()).is_ok_and(|source| source.text.contains("tr0ub4dor")), "{path}");
    }
}
