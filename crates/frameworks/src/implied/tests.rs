use super::patterns::{fill, filter};

#[test]
fn nouns_go_to_the_plural_and_back() {
    for pair in
        "order:orders story:stories day:days address:addresses box:boxes person:people status:statuses".split(' ')
    {
        let (one, many) = pair.split_once(':').unwrap();
        assert_eq!([filter("plural", one), filter("plural", many)], [many, many].map(|it| Some(it.into())));
        assert_eq!([filter("singular", one), filter("singular", many)], [one, one].map(|it| Some(it.into())));
    }
}

#[test]
fn a_pattern_gives_nothing_if_a_variable_or_a_filter_does() {
    let filled = |pattern| fill(pattern, &|name| (name == "name").then(|| "admin/line_items".to_owned()));
    assert_eq!(filled("{name|pascal}Controller").as_deref(), Some("Admin::LineItemsController"));
    assert_eq!(filled("{name|partial}").as_deref(), Some("admin/_line_items"));
    assert_eq!([filled("{class}/{name}"), filled("{name|plain}"), filled("{name|module}")], [None, None, None]);
}
