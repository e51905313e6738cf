use std::cell::Cell;

use super::tiny;
use crate::testing::{MockResponse, MockServer};
use crate::{DEFAULT_MODEL, Error, Hub, ModelCache, TABLE_FILE};

/// Serves the tiny model under every name but `acme/missing`.
fn hub() -> (MockServer, Hub) {
    let model = tiny();
    let server = MockServer::start(move |request| match request.path.rsplit('/').next() {
        _ if request.path.starts_with("/acme/missing/") => MockResponse::new(404, ""),
        Some("tokenizer.json") => MockResponse::new(200, model.tokenizer.to_string()),
        _ => MockResponse::new(200, model.tensors.clone()),
    })
    .unwrap();
    let hub = Hub { endpoint: server.url(), token: Some("hub-token".to_owned()) };
    (server, hub)
}

#[test]
fn a_model_is_downloaded_once_and_again_when_damaged() {
    let (folder, (server, hub)) = (tempfile::tempdir().unwrap(), hub());
    let cache = ModelCache::new(folder.path().join("models"));
    let notices = Cell::new(0);
    let get = |hub| cache.get("acme/tiny", hub, &|_| notices.set(notices.get() + 1));
    assert!(cache.list().unwrap().is_empty());
    assert!(matches!(get(None), Err(Error::Offline(_))));

    let model = get(Some(&hub)).unwrap();
    let requests = server.take_requests();
    assert_eq!(requests[0].path, "/acme/tiny/resolve/main/tokenizer.json");
    assert_eq!(requests[0].authorization.as_deref(), Some("Bearer hub-token"));
    assert_eq!(get(None).unwrap().description, model.description);
    assert_eq!(cache.list().unwrap()[0].description.name, "acme/tiny");
    assert_eq!(notices.get(), 1);

    std::fs::write(cache.folder().join("acme@tiny").join(TABLE_FILE), &model.bytes[..999]).unwrap();
    assert_eq!(get(Some(&hub)).unwrap().bytes, model.bytes);
    assert_eq!(notices.get(), 2);
}

#[test]
fn what_cannot_be_had_is_explained_and_not_cached() {
    let (folder, (server, hub)) = (tempfile::tempdir().unwrap(), hub());
    let cache = ModelCache::new(folder.path().join("models"));
    let problem = |name| cache.get(name, Some(&hub), &|_| ()).err().unwrap().to_string();
    assert!(problem(DEFAULT_MODEL).contains("not the pinned be50c362"));
    assert!(server.take_requests()[0].path.contains("/resolve/1110a243"));
    assert!(problem("acme/missing").contains("answered 404 Not Found; check the name"));
    for name in ["", "tiny", "../no-such-folder", "acme/a/b", "acme/a?b"] {
        assert!(problem(name).contains("is neither a folder nor a model name"), "{name}");
    }
    assert!(problem(folder.path().to_str().unwrap()).contains("tokenizer.json"));
    assert!(cache.list().unwrap().is_empty());
}

#[test]
fn a_folder_is_known_by_its_name_and_content_but_not_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let cache = ModelCache::new(folder.path().join("models"));
    let describe = |model: crate::testing::TinyModel, place: &str| {
        let path = folder.path().join(place);
        model.write(&path).unwrap();
        cache.get(path.to_str().unwrap(), None, &|_| ()).unwrap().description
    };
    let first = describe(tiny(), "a/mine");
    assert_eq!(first.name, "mine");
    assert_eq!(describe(tiny(), "b/mine"), first);
    assert_ne!(describe(crate::testing::TinyModel::new(&[]), "a/mine"), first);
}

#[test]
fn a_download_outlasts_a_busy_hub_and_the_token_stays_on_its_host() {
    let (storage, _) = hub();
    let moved = |to: String| MockResponse { header: Some(format!("Location: {to}")), ..MockResponse::new(302, "") };
    let (elsewhere, mut statuses) = (storage.url().replace("127.0.0.1", "localhost"), vec![503, 429]);
    let server = MockServer::start(move |request| match (statuses.pop(), request.path.strip_prefix("/renamed")) {
        (Some(status), _) => MockResponse::new(status, ""),
        (_, None) => moved(format!("/renamed{}", request.path)),
        (_, Some(path)) => moved(format!("{elsewhere}{path}")),
    })
    .unwrap();
    let hub = Hub { endpoint: server.url(), token: Some("hub-token".to_owned()) };
    assert!(!hub.download("acme/tiny", "main", "tokenizer.json").unwrap().is_empty());
    let has_token =
        |server: &MockServer| Vec::from_iter(server.take_requests().iter().map(|it| it.authorization.is_some()));
    assert_eq!((has_token(&server), has_token(&storage)), (vec![true; 4], vec![false]));
}

#[test]
fn a_public_model_is_had_with_a_token_that_has_expired() {
    let status = |request: &crate::testing::MockRequest| if request.authorization.is_some() { 401 } else { 200 };
    let server = MockServer::start(move |request| MockResponse::new(status(request), "text")).unwrap();
    let hub = Hub { endpoint: server.url(), token: Some("expired".to_owned()) };
    assert_eq!(hub.download("acme/tiny", "main", "tokenizer.json").unwrap(), b"text");
}

/// It only reads settings, and sends nothing.
#[test]
fn the_saved_login_goes_to_the_hub_alone() {
    let token = |set: &str| {
        let variable = |name: &str| Some(set.strip_prefix(name)?.strip_prefix('=')?.to_owned());
        Hub::described_by(variable, || Some("saved".to_owned())).unwrap().token.unwrap_or_default()
    };
    let settings = ["", "HF_TOKEN=given", "HF_ENDPOINT=https://mirror.invalid", "HF_HUB_DISABLE_IMPLICIT_TOKEN=1"];
    assert_eq!(settings.map(token), ["saved", "given", "", ""]);
}
