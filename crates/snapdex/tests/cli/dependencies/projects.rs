//! The services and projects of an application.

use expect_test::expect;

use crate::support::Project;

const APPLICATION: &str = r#"//- /compose.yml
services:
  db: { image: "postgres:16" }
  backend:
    build: { context: ., dockerfile: api/Dockerfile }
    depends_on: [db]
//- /api/Dockerfile
FROM python
CMD ["uvicorn", "main:app"]
//- /api/requirements.txt
fastapi==0.115.0
//- /api/main.py
from fastapi import FastAPI
app = FastAPI()
@app.get("/items/{id}")
def read_item(id): ...
//- /package.json
{"workspaces": ["web", "<ui>"]}
//- /web/package.json
{"name": "web", "scripts": {"dev": "vite"}, "dependencies": {"@shop/ui": "workspace:*", "react": "^19"}}
//- /web/src/main.ts
import { render } from "react";
import { button } from "@shop/ui";
render(button(), fetch("/items/1"));
//- /ui&co/package.json
{"name": "@shop/ui", "main": "button.ts"}
//- /ui&co/button.ts
export function button() {}
//- /docs/requirements.txt
sphinx
//- /docs/conf.py
project = "shop"
"#;

#[test]
fn the_map_and_the_report_show_services_and_what_they_use() {
    let project = Project::indexed(APPLICATION);
    expect![[r#"
        $ overview
        repo
        11 files, 21 lines, 7 symbols; json 3, pip 2, python 2, typescript 2, dockerfile 1 and 1 more
        coverage: 5 parsed, 0 incomplete, 6 text only, 0 skipped
        services and projects → what they use
          api/  service, python, 4 lines → by compose: db
          web/  program, typescript, 3 lines → ui&co; by HTTP: api
          ui&co/  library, typescript, 1 line
          db  container, postgres:16
        entry points
          api/main.py  app = FastAPI(…)
          web/src/main.ts  start of the application
          ui&co/package.json  main = button.ts
          api/Dockerfile  runs uvicorn main:app
          web/package.json  script dev = vite
        routes
          api/main.py:3  GET /items/{id}
        modules → what they use most
          web/  1 file, 3 lines → api/main.py, ui&co/
          api/main.py  4 lines
          api/Dockerfile  2 lines
          docs/  1 file, 1 line
          ui&co/  1 file, 1 line
        key symbols
          api/main.py:4  def read_item(id)
          ui&co/button.ts:1  export function button()  (used in 1 file)
        main dependencies
          react  ^19  (used in 1 file)
          fastapi  0.115.0  (used in 1 file)
    "#]]
    .assert_eq(&project.transcript(&["overview"]));
    let page = project.stdout(&["report", "--out", "-"]);
    for words in [
        "api uses db by compose",
        "web uses ui&#38;co by import, reference",
        "lines in the longest function",
        "web uses api by HTTP",
        "<code>/items/{id}</code>",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn adding_to_a_frameworks_namespace_makes_no_project_a_dependency() {
    let project = Project::indexed(
        "//- /Billing/Billing.csproj\n<Project/>\n\
         //- /Billing/Extras.cs\nnamespace Microsoft.Extensions.Hosting;\npublic class Extras {}\n\
         //- /Common/Common.csproj\n<Project></Project>\n\
         //- /Common/Setup.cs\nusing Microsoft.Extensions.Hosting;\nclass Setup {}\n",
    );
    let target = || project.export("imports")[0]["target_path"].clone();
    assert!(target().is_null());
    assert_eq!(project.json(&["graph", "importers", "Microsoft.Extensions.Hosting"])["found"]["total"], 1);
    project.edit("Common/Common.csproj", "></", r#"><ProjectReference Include="..\Billing\Billing.csproj"/></"#);
    assert_eq!(target(), "Billing");
}

#[test]
fn a_remote_call_ties_its_client_to_its_server_and_a_namesake_of_another_registry_nothing() {
    let project = Project::indexed(
        "//- /pay.proto\nsyntax = \"proto3\";\nservice Payment { rpc Charge(Card) returns (Card); }\nmessage Card {}\n\
         //- /till/requirements.txt\nemails\n\
         //- /till/till.py\nimport pay_pb2_grpc\ndef sell(channel):\n    pay_pb2_grpc.PaymentStub(channel).Charge(1)\n\
         //- /bank/requirements.txt\ngrpcio\n\
         //- /bank/bank.py\nimport pay_pb2_grpc\nclass Bank(pay_pb2_grpc.PaymentServicer):\n    def Charge(self, card, context): ...\n\
         //- /emails/package.json\n{\"name\": \"emails\"}\n//- /emails/send.js\nsend();\n",
    );
    let map = project.stdout(&["overview"]);
    assert!(
        map.contains("till/  library, python, 3 lines → by RPC: bank\n") && map.contains("bank/  service"),
        "{map}"
    );
}
