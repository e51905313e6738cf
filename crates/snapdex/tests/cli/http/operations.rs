//! Probes, metrics, the access log, traces and shutdown.

use serde_json::{Value, json};

use super::{Served, TOKEN, call, command, message};
use crate::support::{Project, SHOP};

#[test]
fn a_server_is_ready_once_it_has_a_snapshot() {
    let project = Project::new(SHOP);
    // A home folder is not indexed in memory.
    let server = Served::spawn(command(&project, &[]).env("HOME", project.root()));
    assert!(server.log_line("not ready").contains("no snapshot"));
    assert_eq!(["/healthz", "/readyz"].map(|path| server.get(path, &[]).status), [200, 503]);
    assert!(server.post(&[], &call("read", json!({"target": "rounded"}))).body.contains("no snapshot"));
    project.stdout(&["index", "--model", "none"]);
    assert_eq!(server.get("/readyz", &[]).status, 200);
}

#[test]
fn the_log_and_the_metrics_count_requests_and_quote_nothing() {
    let project = Project::indexed(SHOP);
    let server = Served::spawn(command(&project, &[]).env("SNAPDEX_HTTP_TOKEN", TOKEN));
    let authorization = format!("Authorization: Bearer {TOKEN}");
    let reads = ["rounded", "rounded", "roundedd"].map(|target| call("read", json!({"target": target})));
    for body in reads.into_iter().chain([call("rounded", json!({})), message("rounded", json!({}))]) {
        server.post(&[&authorization], &body);
    }
    server.get(&format!("/rounded?access_token={TOKEN}"), &[]);
    let log = [(); 6].map(|()| server.log_line("duration_ms"));
    let metrics = server.get("/metrics", &[&authorization]).body;
    for text in log.iter().chain([&metrics]) {
        assert!(!text.contains("rounded") && !text.contains(TOKEN), "{text}");
    }
    let outcomes = log.map(|line| serde_json::from_str::<Value>(&line).unwrap()["outcome"].clone());
    assert_eq!(outcomes, ["ok", "ok", "tool_error", "protocol_error", "protocol_error", "refused"]);
    for sample in [
        r#"snapdex_http_requests_total{route="/mcp",status="200"} 5"#,
        r#"snapdex_http_requests_total{route="other",status="404"} 1"#,
        r#"snapdex_mcp_requests_total{method="tools/call",tool="read",outcome="ok"} 2"#,
        r#"snapdex_tool_duration_seconds_bucket{tool="read",le="+Inf"} 3"#,
        r#"snapdex_tool_duration_seconds_count{tool="read"} 3"#,
    ] {
        assert!(metrics.lines().any(|line| line == sample), "{sample} is not in\n{metrics}");
    }
}

#[cfg(unix)]
mod stopping {
    use std::process::Command;

    use snapdex_embed::testing::{MockResponse, MockServer};

    use super::*;
    use crate::http::Response;
    use crate::http::limits::Stalling;

    fn terminate(server: &Served) {
        assert!(Command::new("sh").args(["-c", &format!("kill {}", server.process.id())]).status().unwrap().success());
        server.log_line("stopping");
    }

    #[test]
    fn a_request_in_progress_is_answered_first() {
        let mut stalling = Stalling::start(&[]);
        let (_idle, slow) = (stalling.server.send(""), stalling.begin());
        terminate(&stalling.server);
        stalling.finish();
        assert!(Response::read(slow).body.contains("cart.py"));
        assert_eq!(stalling.server.process.wait().unwrap().code(), Some(0));
    }

    #[test]
    fn spans_join_the_callers_trace_and_the_last_are_sent() {
        let (project, collector) =
            (Project::indexed(SHOP), MockServer::start(|_| MockResponse::new(200, "{}")).unwrap());
        let mut server = Served::spawn(command(&project, &[]).envs([
            ("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url().as_str()),
            ("OTEL_EXPORTER_OTLP_HEADERS", "x-team=code, authorization=Basic%20a+b=="),
            ("OTEL_SERVICE_NAME", "index"),
        ]));
        let (trace, parent) = ("4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7");
        server.post(&[&format!("traceparent: 00-{trace}-{parent}-01")], &call("read", json!({"target": "rounded"})));
        server.post(&[], &message("tools/list", json!({"_meta": {"traceparent": format!("00-{trace}-{parent}-00")}})));
        server.ping(&["traceparent: nonsense"]);
        terminate(&server);
        server.process.wait().unwrap();

        let exports = collector.take_requests();
        assert_eq!(
            (exports[0].path.as_str(), exports[0].authorization.as_deref()),
            ("/v1/traces", Some("Basic a+b=="))
        );
        let service = json!({"key": "service.name", "value": {"stringValue": "index"}});
        let resource = exports[0].body["resourceSpans"][0]["resource"]["attributes"].as_array().unwrap();
        assert!(resource.contains(&service), "{resource:?}");
        let batches = exports.iter().map(|export| &export.body["resourceSpans"][0]["scopeSpans"][0]["spans"]);
        let spans = Vec::from_iter(batches.flat_map(|batch| batch.as_array().unwrap()));
        assert_eq!(Vec::from_iter(spans.iter().map(|span| &span["name"])), ["tools/call read", "ping"]);
        assert_eq!([&spans[0]["traceId"], &spans[0]["parentSpanId"], &spans[1]["parentSpanId"]], [trace, parent, ""]);
        assert!(!spans[0].to_string().contains("rounded"));
    }

    #[test]
    fn traces_that_go_nowhere_give_a_warning_with_no_credential() {
        let (project, collector) = (Project::indexed(SHOP), MockServer::start(|_| MockResponse::new(400, "")).unwrap());
        let endpoint = collector.url().replace("//", "//ann:hunter2@");
        for (endpoint, protocol, warning) in [
            (endpoint.as_str(), "http/protobuf", "it answered 400"),
            (&endpoint, "grpc", "no traces are sent over gRPC"),
            (&format!("{endpoint} and more"), "http/json", "is not a URL"),
        ] {
            let variables = [("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint), ("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)];
            let (mut server, mut log) = Served::spawn_with_log(command(&project, &[]).envs(variables));
            assert_eq!(server.ping(&[]).status, 200);
            terminate(&server);
            assert!(server.process.wait().unwrap().success());
            log.extend(server.log.iter());
            let log = log.join("\n");
            assert!(log.matches(warning).count() == 1 && !log.contains("hunter2"), "{log}");
        }
        assert_eq!(collector.take_requests().len(), 1);
    }
}
