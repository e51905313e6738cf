//! Who is let in: hosts, origins, tokens and JWTs.

use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use expect_test::expect;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};
use snapdex_embed::testing::{MockResponse, MockServer};
use ssh_key::private::Ed25519Keypair;

use super::{Response, Served, TOKEN, command};
use crate::support::{Project, Run};

const ISSUER: &str = "https://login.example.com";
const AUDIENCE: &str = "https://code.example.com/mcp";

/// An Ed25519 key, whose id and seed are this number.
#[derive(Clone, Copy)]
struct Key(u8);

impl Key {
    fn public(self) -> Value {
        let point = BASE64_URL_SAFE_NO_PAD.encode(Ed25519Keypair::from_seed(&[self.0; 32]).public.0);
        json!({"kty": "OKP", "crv": "Ed25519", "kid": self.0.to_string(), "x": point})
    }

    fn sign(self, id: u8, changes: Value) -> String {
        let pkcs8 = [b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20".as_slice(), &[self.0; 32]];
        token(Algorithm::EdDSA, id, &EncodingKey::from_ed_der(&pkcs8.concat()), changes)
    }
}

/// A token with good claims but for these changes, in which null removes a claim.
fn token(algorithm: Algorithm, id: u8, key: &EncodingKey, changes: Value) -> String {
    let expiry = get_current_timestamp() + 3600;
    let good = json!({"iss": ISSUER, "aud": AUDIENCE, "exp": expiry, "sub": "agent-1", "scope": "openid code:read"});
    let mut claims = good.as_object().unwrap().clone();
    claims.extend(changes.as_object().unwrap().clone());
    claims.retain(|_, value| !value.is_null());
    jsonwebtoken::encode(&Header { kid: Some(id.to_string()), ..Header::new(algorithm) }, &claims, key).unwrap()
}

fn jwt_flags(keys: &str) -> [&str; 8] {
    ["--jwks", keys, "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE, "--jwt-scope", "code:read"]
}

#[test]
fn other_names_and_other_sites_are_refused() {
    let project = Project::new("");
    let server = Served::start(&project, &["--allowed-host", "Code.Test", "--allowed-origin", "https://app.test"]);
    let own = format!("Origin: http://{}", server.address);
    for header in ["Host: localhost:1", "Host: [::1]", "Host: code.test:443", "Origin: https://app.test", &own] {
        assert_eq!(server.ping(&[header]).status, 200, "{header}");
    }
    for header in ["Host: other.test", "Host: localhost.other.test", "Origin: null", "Origin: http://app.test"] {
        assert_eq!((server.ping(&[header]).status, server.get("/metrics", &[header]).status), (403, 403), "{header}");
    }
    assert_eq!(server.ping(&["Origin: http://localhost:1"]).header("access-control-allow-origin"), None);
    let asking = ["Origin: https://app.test", "Access-Control-Request-Headers: authorization"];
    let preflight = Response::read(server.send(&server.request("OPTIONS /mcp", &asking, "")));
    assert_eq!(preflight.header("access-control-allow-origin"), Some("https://app.test"));
    assert_eq!(preflight.header("access-control-allow-headers"), Some("authorization"));
    assert_eq!(Served::start(&project, &[]).ping(&["Host: code.test"]).status, 403);
}

#[test]
fn a_token_guards_everything_but_the_probes() {
    let project = Project::indexed("//- /a.py\npass\n");
    let server = Served::spawn(command(&project, &[]).env("SNAPDEX_HTTP_TOKEN", TOKEN));
    assert_eq!(server.ping(&[]).header("www-authenticate"), Some(r#"Bearer realm="snapdex""#));
    assert_eq!([&TOKEN[1..], "", TOKEN].map(|token| server.ping_as(token).status), [401, 401, 200]);
    assert_eq!(server.ping(&[&format!("Authorization: bearer {TOKEN}"), "Host: snapdex"]).status, 200);
    let statuses = ["/metrics", "/healthz", "/readyz"].map(|path| server.get(path, &["Host: pod.test"]).status);
    assert_eq!(statuses, [401, 200, 200]);

    let next = "the-next-token-in-turn";
    project.write("tokens", format!("{TOKEN}\r\n\n{next}\n"));
    let server = Served::start(&project, &["--token-file", "tokens"]);
    assert_eq!([TOKEN, next, "another-long-enough-token"].map(|token| server.ping_as(token).status), [200, 200, 401]);
}

#[test]
fn a_jwt_needs_the_key_issuer_audience_time_and_scope() {
    let (project, key, now) = (Project::new(""), Key(1), get_current_timestamp());
    let shared = json!({"kty": "oct", "kid": "3", "k": BASE64_URL_SAFE_NO_PAD.encode(TOKEN)});
    project.write("keys.json", json!({"keys": [{"kty": "unheard of"}, key.public(), shared]}).to_string());
    let server = Served::start(&project, &jwt_flags("keys.json"));
    let good = key.sign(1, json!({}));
    let unsigned = [&BASE64_URL_SAFE_NO_PAD.encode(r#"{"alg":"none"}"#), good.split('.').nth(1).unwrap(), ""].join(".");
    let tokens = [
        good,
        key.sign(1, json!({"aud": ["other", AUDIENCE], "scope": null, "scp": ["code:read"]})),
        key.sign(1, json!({"exp": now - 3600})),
        key.sign(1, json!({"nbf": now + 3600})),
        key.sign(1, json!({"iss": "https://other.example.com"})),
        key.sign(1, json!({"aud": "other"})),
        key.sign(1, json!({"aud": null})),
        key.sign(1, json!({"exp": null})),
        key.sign(1, json!({"scope": "code:reader"})),
        Key(2).sign(1, json!({})),
        token(Algorithm::HS256, 3, &EncodingKey::from_secret(TOKEN.as_bytes()), json!({})),
        unsigned,
    ];
    expect![[r#"
        200 ok
        200 ok
        401 the token has expired
        401 the token is not valid yet
        401 the token is from another issuer
        401 the token is for another audience
        401 the token has no `aud` claim
        401 the token has no `exp` claim
        403 the token does not grant the scope that this server needs
        401 the token is not one that this server accepts
        401 the token is not one that this server accepts
        401 the token is not one that this server accepts
    "#]]
    .assert_eq(&String::from_iter(tokens.iter().map(|token| server.ping_as(token).summary())));
    assert!(server.log_line("ping").contains(r#""subject":"agent-1""#));

    let path = "/.well-known/oauth-protected-resource/mcp";
    let challenge =
        format!(r#"Bearer realm="snapdex", scope="code:read", resource_metadata="https://code.example.com{path}""#);
    assert_eq!(server.ping(&[]).header("www-authenticate"), Some(challenge.as_str()));
    let metadata = server.get(path, &[]).json();
    assert_eq!((&metadata["resource"], &metadata["authorization_servers"]), (&json!(AUDIENCE), &json!([ISSUER])));
}

#[test]
fn a_new_key_is_fetched_but_unknown_ones_cause_no_flood() {
    let current = Arc::new(Mutex::new(Key(1)));
    let published = Arc::clone(&current);
    let publish =
        move |_: &_| MockResponse::new(200, json!({"keys": [published.lock().unwrap().public()]}).to_string());
    let (project, issuer) = (Project::new(""), MockServer::start(publish).unwrap());
    let server = Served::start(&project, &jwt_flags(&issuer.url()));
    let status = |id| server.ping_as(&Key(id).sign(id, json!({}))).status;
    assert_eq!(status(1), 200);
    *current.lock().unwrap() = Key(2);
    assert_eq!([2, 1, 3, 4, 5, 2].map(status), [200, 401, 401, 401, 401, 200]);
    assert!(issuer.take_requests().len() < 4);
}

#[test]
fn unsafe_or_broken_settings_stop_the_server_before_it_listens() {
    let project = Project::new("//- /empty\n//- /short\nsecret\n//- /keys.json\n{\"keys\": []}\n");
    let cases: [(&[&str], &str); 10] = [
        (&["--http", "0.0.0.0:0"], "needs authentication"),
        (&["--http", "0.0.0.0:0", "--plain-http"], "needs authentication"),
        (&["--http", "0.0.0.0:0", "--token-file", "short"], "or --plain-http"),
        (&["--http", "somewhere"], "give a port"),
        (&["--http", "0", "--token-file", "empty"], "holds no token"),
        (&["--http", "0", "--token-file", "short"], "at least 16 characters"),
        (&["--http", "0", "--jwks", "keys.json"], "--jwt-issuer"),
        (&[&["--http", "0"], &jwt_flags("keys.json")[..]].concat(), "no public signing key"),
        (&["--http", "0", "--tls-cert", "empty", "--tls-key", "short"], "could not use empty for TLS"),
        (&["--token-file", "short"], "--http"),
    ];
    for (flags, problem) in cases {
        let error = project.error(&[&["serve"], flags].concat());
        assert!(error.contains(problem), "{flags:?}: {error}");
    }
    assert_eq!(Run::of(command(&project, &[]).env("SNAPDEX_HTTP_TOKEN", "")).code, 2);
    assert!("http://login.example.com/keys".parse::<snapdex_server::KeySource>().is_err());
    let taken = Served::start(&project, &[]);
    assert!(project.error(&["serve", "--http", &taken.address]).contains("could not listen"));
}
