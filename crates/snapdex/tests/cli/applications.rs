//! Routes and remote calls, through the tools that an agent uses.

use expect_test::expect;
use serde_json::Value;

use crate::support::Project;

const SHOP: &str = r#"
//- /api/main.py
from fastapi import FastAPI
from api.cart import router
from api.paths import API
app = FastAPI()
app.include_router(router, prefix=API)
//- /api/paths.py
API = "/api"
//- /api/cart.py
from fastapi import APIRouter
import till_pb2_grpc
router = APIRouter(prefix="/cart")
@router.post("/{id}/checkout")
def checkout(id):
    return till_pb2_grpc.TillStub(None).Charge()
//- /web/cart.ts
export function pay(id: number) {
  return fetch(`/api/cart/${id}/checkout`, { method: "POST" });
}
export function Form() { return pay(1); }
//- /till/till.proto
syntax = "proto3";
service Till { rpc Charge(Sale) returns (Sale); }
message Sale { int32 total_cents = 1; }
//- /till/Till.cs
class Server : Till.TillBase {
    public override int Charge(Sale sale) => sale.TotalCents;
}
"#;

fn committed() -> Project {
    let project = Project::committed(SHOP);
    project.stdout(&["index", "--model", "none"]);
    project
}

fn text(project: &Project, arguments: &[&str]) -> String {
    crate::support::without_ids(&project.stdout(arguments))
}

#[test]
fn a_url_names_its_route_and_walks_cross_the_wiring() {
    let project = committed();
    expect![[r#"
        {"repo":"repo","path":"api/cart.py","line":4,"method":"POST","pattern":"/api/cart/{id}/checkout","is_whole":true,"is_test":false,"target_repo":"repo","target_path":"api/cart.py","target_line":5,"target_name":"checkout"}
    "#]].assert_eq(&project.stdout(&["export", "routes"]));
    expect![[r#"
        POST /api/cart/{id}/checkout  api/cart.py:4
        1 caller
        web/cart.ts
          2  pay  return fetch(`/api/cart/${id}/checkout`, { method: "POST" });  [by request]
        next: snapdex graph tests 'POST /api/cart/7/checkout'
    "#]]
    .assert_eq(&text(&project, &["graph", "callers", "POST /api/cart/7/checkout"]));
    expect![[r#"
        Form  web/cart.ts:4
        4 steps
        web/cart.ts
          4  Form  export function Form() { return pay(1); }  → pay line 1
          2  pay  return fetch(`/api/cart/${id}/checkout`, { method: "POST" });  → POST /api/cart/{id}/checkout api/cart.py:4  [by request]
        api/cart.py
          4  POST /api/cart/{id}/checkout  @router.post("/{id}/checkout")  → checkout line 5  [by route]
          6  checkout  return till_pb2_grpc.TillStub(None).Charge()  → Server.Charge till/Till.cs:2  [by rpc, via Till.Charge, inferred]
    "#]].assert_eq(&text(&project, &["graph", "path", "Form", "--to", "Server.Charge"]));
    expect![[r#"
        Server.Charge  till/Till.cs:2
        4 dependents in 2 files, 1 indirect; by depth: 1, 1, 1, 1
        depth 1:
        api/cart.py
          6  checkout  return till_pb2_grpc.TillStub(None).Charge()  [by rpc, via Till.Charge, inferred]
        depth 2:
        api/cart.py
          4  POST /api/cart/{id}/checkout  @router.post("/{id}/checkout")  [by route, inferred]
        depth 3:
        web/cart.ts
          2  pay  return fetch(`/api/cart/${id}/checkout`, { method: "POST" });  [by request, inferred]
        depth 4:
        web/cart.ts
          4  Form  export function Form() { return pay(1); }  [inferred]
        next: snapdex graph tests Server.Charge
    "#]]
    .assert_eq(&text(&project, &["graph", "impact", "Server.Charge", "--depth", "5"]));
    let found = project.json(&["search", "http://localhost:8000/api/cart/7/checkout"]);
    let names = found["results"].as_array().unwrap().iter().take(2).map(|hit| hit["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["POST /api/cart/{id}/checkout", "checkout"]);
    assert!(project.error(&["graph", "callers", "GET /api/carts"]).contains("Nearest: POST /api/cart/{id}/checkout"));
}

#[test]
fn deleting_a_handler_lists_its_clients() {
    let project = committed();
    for (handler, client) in [("checkout", "web/cart.ts:2"), ("Server.Charge", "api/cart.py:6")] {
        let answer = project.run(&["preflight", "delete", handler]).stdout;
        assert!(answer.starts_with("blocked") && answer.contains(client), "{answer}");
    }
}

fn uses_with(review: &Value, status: &str) -> Vec<String> {
    let rows = review["results"].as_array().unwrap().iter().filter(|row| row["status"] == status);
    rows.map(|row| format!("{}:{}", row["path"].as_str().unwrap(), row["line"])).collect()
}

#[test]
fn a_changed_pattern_or_prefix_breaks_the_clients_that_stay_behind() {
    for (path, old, new) in [
        ("api/cart.py", "/checkout", "/pay"),
        ("api/cart.py", "\"/cart\"", "\"/basket\""),
        ("api/paths.py", "/api", "/v2"),
    ] {
        let project = committed();
        project.edit(path, old, new);
        let review = project.json(&["review"]);
        assert_eq!((&review["risk"], uses_with(&review, "broken")), (&"high".into(), vec!["web/cart.ts:2".to_owned()]));
        project.edit("web/cart.ts", old.trim_matches('"'), new.trim_matches('"'));
        assert_eq!(uses_with(&project.json(&["review"]), "broken"), [""; 0]);
    }
}

#[test]
fn a_prefix_that_changes_where_it_is_mounted_breaks_them_whichever_version_is_indexed() {
    let project = committed();
    project.edit("api/main.py", "prefix=API", "prefix='/api'");
    project.commit("Ada", "Write the prefix out");
    project.stdout(&["index", "--model", "none", "--out", "../before"]);
    project.edit("api/main.py", "'/api'", "'/v2'");
    std::fs::write(project.beside("change.diff"), project.git(&["diff"])).unwrap();
    for arguments in [&["review"][..], &["review", "--diff", "../change.diff", "--snapshot", "../before"]] {
        assert_eq!(uses_with(&project.json(arguments), "broken"), ["web/cart.ts:2"]);
    }
}

#[test]
fn a_changed_message_field_or_remote_call_is_an_interface_with_users() {
    for (old, new, user) in [("total_cents", "total", "till/Till.cs:2"), ("rpc Charge", "rpc Bill", "api/cart.py:6")] {
        let project = committed();
        project.edit("till/till.proto", old, new);
        let review = project.json(&["review"]);
        assert_ne!(review["risk"], "low");
        assert!(
            [uses_with(&review, "broken"), uses_with(&review, "candidate")].concat().contains(&user.into()),
            "{review}"
        );
    }
}

#[test]
fn requests_and_remote_calls_cross_repositories() {
    let project = Project::new(SHOP);
    project.write("snapdex.toml", "repositories = [{ path = 'api' }, { path = 'web' }, { path = 'till' }]");
    project.edit("api/main.py", "api.cart", "cart");
    project.edit("api/main.py", "api.paths", "paths");
    project.stdout(&["index", "--workspace", "snapdex.toml", "--model", "none"]);
    let path = project.json(&["graph", "path", "pay", "--to", "Server.Charge"]);
    let steps = path["results"].as_array().unwrap().iter().map(|row| row["by"].as_str().unwrap());
    assert_eq!(Vec::from_iter(steps), ["request", "route", "rpc"]);
}

#[test]
fn what_only_looks_like_a_route_is_in_no_answer() {
    let project = Project::indexed(
        "//- /a.js\nfunction load() {}\nfunction setUp(app) {\n  app.get('/users', () => load());\n}\n",
    );
    assert_eq!(project.export("routes").len(), 0);
    assert!(project.export("symbols").iter().all(|symbol| symbol["kind"] != "route"));
    assert_eq!(project.json(&["graph", "callers", "load"])["results"][0]["name"], "setUp");
    assert!(!project.stdout(&["search", "users"]).contains("GET /users"));
}

#[test]
fn a_removed_model_or_template_breaks_what_is_wired_to_it() {
    const HATS: &str = r#"
//- /Gemfile
gem "rails"
//- /config/application.rb
require "rails/all"
//- /app/models/hat.rb
class Hat < ApplicationRecord
end
//- /app/models/user.rb
class User < ApplicationRecord
  has_many :hats
  def first_hat
    Hat.new
  end
end
//- /app/views/hats/_brim.html.erb
<p>A brim</p>
//- /app/views/hats/show.html.erb
<%= render partial: "hats/brim" %>
"#;
    for (path, broken) in [
        ("app/models/hat.rb", &["app/models/user.rb:2", "app/models/user.rb:4"][..]),
        ("app/views/hats/_brim.html.erb", &["app/views/hats/show.html.erb:1"]),
    ] {
        let project = Project::committed(HATS);
        project.stdout(&["index", "--model", "none"]);
        project.git(&["rm", path]);
        let review = project.json(&["review"]);
        assert_eq!(uses_with(&review, "broken"), broken, "{review:#}");
        assert!(uses_with(&review, "candidate").iter().all(|place| !broken.contains(&place.as_str())), "{review:#}");
    }
}

#[test]
fn a_route_is_one_use_of_its_changed_handler() {
    let project = Project::committed(
        "//- /views.py\ndef ping(request):\n    return 1\n\
        //- /urls.py\nfrom django.urls import path\nimport views\nurlpatterns = [path('ping/', views.ping)]\n",
    );
    project.stdout(&["index"]);
    project.edit("views.py", "return 1", "return 2");
    let review = project.stdout(&["review"]);
    assert_eq!(review.matches("urls.py:3  /ping/").count(), 1, "{review}");
}
