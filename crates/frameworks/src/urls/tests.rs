use snapdex_model::wiring::{Pattern, Piece};

use super::{Served, Shape, Url, split_method};

fn shapes(text: &str, is_regex: bool) -> String {
    let shapes = Shape::all_of(&Pattern { text: vec![Piece::Literal(text.into())], is_regex }, |_| None);
    shapes.iter().map(|it| format!("{}{}", it.text, if it.takes_rest { "…" } else { "" })).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_notation_of_parameters_reads_alike() {
    for written in ["a/{id}", "/a/<int:id>", "/a/:id", "/a/{id:[0-9]{1,3}}", "/a/:id(\\d+)", "/a/:id(.:format)"] {
        assert_eq!(shapes(written, false), "/a/{id}", "{written}");
    }
    for written in ["/a/*p", "/a/<path:p>", "/a/{*p}", "/a/{p...}", "/a/{p:path}"] {
        assert_eq!(shapes(written, false), "/a/{p}…", "{written}");
    }
    for written in ["/a(/:id)", "/a/:id?", "/a/{id?}", "/a{/:id}", "/a/{id=1}"] {
        assert_eq!(shapes(written, false), "/a /a/{id}", "{written}");
    }
    assert_eq!(shapes("/v1/things:batch", false), "/v1/things:batch");
}

#[test]
fn the_groups_of_a_regular_expression_are_parameters() {
    assert_eq!(shapes(r"^a/(?P<id>\d+)/(\w+)\.csv$", true), "/a/{id}/{part}.csv");
    assert_eq!(shapes(r"^a/(?:(?P<id>[^/]+)/)?$", true), "/a/ /a/{id}/");
    assert_eq!(shapes(r"^\/files\/(.+)$", true), "/files/{part}…");
}

#[test]
fn no_text_upsets_either_reader() {
    let (mut random, letters) = (fastrand::Rng::with_seed(7), Vec::from_iter("/(){}<>[]:*?\\.$^|+aé".chars()));
    for _ in 0..5000 {
        let text: String = (0..random.usize(..12)).map(|_| letters[random.usize(..letters.len())]).collect();
        let label = shapes(&text, random.bool());
        assert!(label.is_empty() || label.trim_start().starts_with('/'), "{text}: {label}");
        Url::parse(None, &text).and_then(|url| url.fit(Served { label: &label, is_whole: false, takes_rest: true }));
    }
}

#[test]
fn a_request_goes_to_the_route_that_spells_most_of_it() {
    let routes = ["GET /api/users/{id}", "GET /api/users/me", "POST /api/users", "/{?}/cart/checkout", "GET /"];
    let best = |request: &str| {
        let (method, text) = split_method(request);
        let url = Url::parse(method, text)?;
        let fit = |label: &'static str| {
            Some((url.fit(Served { label, is_whole: !label.contains('?'), takes_rest: false })?, label))
        };
        routes.into_iter().filter_map(fit).max().map(|(_, label)| label)
    };
    assert_eq!(best("GET /api/users/42?full=1"), Some(routes[0]));
    assert_eq!(best("GET {?}/api/users/{?}"), Some(routes[0]));
    assert_eq!(best("GET http://localhost:8000/api/users/me/"), Some(routes[1]));
    assert_eq!(best("POST /users"), Some(routes[2]));
    assert_eq!(best("POST /cart/checkout"), Some(routes[3]));
    for stranger in ["GET https://api.example.com/api/users/1", "DELETE /api/users/1", "GET /{?}", "GET {?}", "GET /42"]
    {
        assert_eq!(best(stranger), None, "{stranger}");
    }
}
