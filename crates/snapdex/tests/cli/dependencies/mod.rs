//! What the project uses and does not define: packages and environment variables.

mod environment;
mod projects;

use expect_test::expect;
use serde_json::Value;

use crate::support::Project;

const PACKAGES: &str = include_str!("packages.txt");

fn exported(project: &Project) -> String {
    let line = |row: &Value| {
        let [path, package, version, name] =
            ["path", "package", "version", "name"].map(|field| row[field].as_str().unwrap_or("-"));
        format!("{path}:{}  {package} {version}  {name}\n", row["line"])
    };
    project.export("dependencies").iter().map(line).collect()
}

#[test]
fn each_use_keeps_its_package_and_path() {
    expect![[r#"
        cs/Usings.cs:1  Newtonsoft.Json 13.0.3  Newtonsoft.Json
        go/main.go:2  github.com/golang-jwt/jwt/v5 v5.2.1  github.com/golang-jwt/jwt/v5
        go/main.go:3  github.com/golang-jwt/jwt/v5 v5.2.1  github.com/golang-jwt/jwt/v5.Parser
        go/main.go:4  github.com/golang-jwt/jwt/v5 v5.2.1  github.com/golang-jwt/jwt/v5.Parse
        go/main.go:5  github.com/golang-jwt/jwt/v5 v5.2.1  github.com/golang-jwt/jwt/v5.Parser.ParseUnverified
        js/app.ts:1  nanoid 5.0.7  nanoid.nanoid
        js/app.ts:1  lodash ^4  lodash.merge
        js/app.ts:2  lodash ^4  lodash
        js/app.ts:3  lodash ^4  lodash/merge
        js/app.ts:6  nanoid 5.0.7  nanoid.nanoid
        js/app.ts:7  lodash ^4  lodash.merge
        js/app.ts:7  lodash ^4  lodash.merge
        js/app.ts:7  lodash ^4  lodash/merge
        js/ids.ts:1  nanoid 5.0.7  nanoid.nanoid
        js/ids.ts:2  lodash ^4  lodash
        js/server.js:1  express ^4  express
        js/server.js:2  jsonwebtoken ^9.0.0  jsonwebtoken.sign
        js/server.js:3  nanoid 3.3.7  old-ids
        js/server.js:4  express ^4  express
        js/server.js:5  jsonwebtoken ^9.0.0  jsonwebtoken.sign
        js/server.js:5  nanoid 3.3.7  old-ids.nanoid
        jvm/Reader.java:2  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper
        jvm/Reader.java:4  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper
        jvm/Reader.java:4  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper
        jvm/Reader.java:5  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper.readValue
        jvm/Writer.kt:2  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper
        jvm/Writer.kt:3  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper
        jvm/Writer.kt:3  com.fasterxml.jackson.core:jackson-databind 2.17.0  com.fasterxml.jackson.databind.ObjectMapper.writeValueAsString
        php/call.php:2  guzzlehttp/guzzle ^7  GuzzleHttp\Client
        php/call.php:3  guzzlehttp/guzzle ^7  GuzzleHttp\Client
        php/call.php:3  guzzlehttp/guzzle ^7  GuzzleHttp\Client::request
        py/auth.py:2  PyJWT 2.9.0  jwt
        py/auth.py:4  httpx -  httpx.Client
        py/auth.py:5  pydantic -  pydantic.BaseModel
        py/auth.py:6  PyJWT 2.9.0  jwt.decode
        py/auth.py:8  pydantic -  pydantic.BaseModel
        py/auth.py:10  PyJWT 2.9.0  jwt.decode
        py/auth.py:12  PyJWT 2.9.0  jwt.decode
        py/auth.py:15  httpx -  httpx.Client
        py/auth.py:16  httpx -  httpx.Client.get
        py/auth.py:17  httpx -  httpx.Client.post
        py/compat.py:1  PyJWT 2.9.0  jwt.decode
        py/compat.py:2  httpx -  httpx
        py/compat.py:3  httpx -  httpx.Client
        rb/pay.rb:1  stripe 12.1.0  Stripe::Charge.create
        rs/src/lib.rs:1  serde_json 1  serde_json::from_str
        rs/src/lib.rs:2  log 0.4  log::log
        rs/src/lib.rs:5  serde_json 1  serde_json::from_str
        rs/src/lib.rs:6  serde_json 1  serde_json::from_str
        rs/src/lib.rs:7  serde_yaml 0.9  yaml::from_str
        rs/src/lib.rs:8  log 0.4  log::info
    "#]].assert_eq(&exported(&Project::indexed(PACKAGES)));
}

#[test]
fn a_dependency_is_asked_about_by_name() {
    let asked = [
        "graph callers jwt.decode",
        "graph importers PyJWT",
        "graph importers nanoid",
        "graph callers serde_json::from_str",
        "graph callers lodash.merge",
        "graph callers express.listen",
        "graph callers pydantic.BaseModel.dict",
        "graph callers jwt.Parse",
        "graph callers ObjectMapper.readValue",
        "graph callers Newtonsoft.Json.JsonConvert.SerializeObject",
        "graph callers Newtonsoft.Json",
        "graph callers Stripe::Charge.create",
        "graph callers openssl.SSL_read",
        "graph callers boost::asio::connect",
        "graph callers fs.readFileSync",
        "graph definition jackson-databind",
        "graph implementations pydantic.BaseModel",
        "graph tests jwt.decode",
        "graph path login --to jwt.decode",
    ];
    expect![[r#"
        $ graph callers jwt.decode
        jwt.decode
        2 callers
        package PyJWT 2.9.0: py/pyproject.toml:3 asks for >=2.8; locked in py/uv.lock
        py/auth.py
          10  direct  return tokens.decode(raw)
          12  passed_on  return read_token(raw)
        1 candidate: unresolved uses of the same name; likeliest first
        py/auth.py
          14  unrelated  return json.loads(raw.decode())

        $ graph importers PyJWT
        PyJWT
        2 importers in 2 files
        package PyJWT 2.9.0: py/pyproject.toml:3 asks for >=2.8; locked in py/uv.lock
        py/auth.py
          2  import jwt as tokens
        py/compat.py
          1  from jwt import decode as read_token
        next: snapdex graph references PyJWT

        $ graph importers nanoid
        nanoid
        3 importers in 3 files
        package nanoid 3.3.7: js/package.json:1 asks for ^3; locked in js/package-lock.json, which also has 5.0.7
        package nanoid 5.0.7: js/package.json:1 asks for ^5.0.0; locked in js/package-lock.json, which also has 3.3.7
        js/app.ts
          1  import { newId, merge } from "./ids";
        js/ids.ts
          1  export { nanoid as newId } from "nanoid";
        js/server.js
          3  const old = require("old-ids");
        next: snapdex graph references nanoid

        $ graph callers serde_json::from_str
        serde_json::from_str
        2 callers
        package serde_json 1: rs/Cargo.toml:5
        rs/src/lib.rs
          5  load  serde_json::from_str(text);
          6  load  parse(text);

        $ graph callers lodash.merge
        lodash.merge
        3 callers
        package lodash ^4: js/package.json:1
        js/app.ts
          7  make  return [merge({}), _.merge({}), deep({})];  [inferred]
          7  make  return [merge({}), _.merge({}), deep({})];  [2 times]

        $ graph callers express.listen
        express.listen
        no resolved callers
        package express ^4: js/package.json:1
        1 candidate: unresolved uses of the same name; likeliest first
        js/server.js
          5  app.listen(sign(old.nanoid()));
        note: Its package is used in 1 file. Packages are not indexed, so the name is not checked, and the package may call it itself.

        $ graph callers pydantic.BaseModel.dict
        pydantic.BaseModel.dict
        no resolved callers
        package pydantic (version unknown): py/pyproject.toml:3
        1 candidate: unresolved uses of the same name; likeliest first
        py/auth.py
          17  fetch  other.post("/", user.dict())
        note: Its package is used in 1 file. Packages are not indexed, so the name is not checked, and the package may call it itself.

        $ graph callers jwt.Parse
        jwt.Parse
        1 caller
        package github.com/golang-jwt/jwt/v5 v5.2.1: go/go.mod:2
        go/main.go
          4  check  tokens.Parse("")
        note: Taken to mean github.com/golang-jwt/jwt/v5.Parse.

        $ graph callers ObjectMapper.readValue
        ObjectMapper.readValue
        1 caller
        package com.fasterxml.jackson.core:jackson-databind 2.17.0: jvm/pom.xml:2
        jvm/Reader.java
          5  Reader.read  void read() { mapper.readValue(""); }  [inferred]
        note: Taken to mean com.fasterxml.jackson.databind.ObjectMapper.readValue.

        $ graph callers Newtonsoft.Json.JsonConvert.SerializeObject
        Newtonsoft.Json.JsonConvert.SerializeObject
        1 caller
        package Newtonsoft.Json 13.0.3: cs/App.csproj:1
        cs/Store.cs
          1  Store.Save  class Store { string Save() => JsonConvert.SerializeObject(this); }  [inferred]

        $ graph callers Newtonsoft.Json
        Newtonsoft.Json
        no resolved callers
        package Newtonsoft.Json 13.0.3: cs/App.csproj:1
        1 candidate: unresolved uses of the same name; likeliest first
        cs/Store.cs
          1  Store.Save  class Store { string Save() => JsonConvert.SerializeObject(this); }
        note: In 1 file it is imported as a whole, so names that are written bare may be its.

        $ graph callers Stripe::Charge.create
        Stripe::Charge.create
        1 caller
        package stripe 12.1.0: rb/Gemfile:1; locked in rb/Gemfile.lock
        rb/pay.rb
          1  pay  def pay = Stripe::Charge.create(amount: 1)

        $ graph callers openssl.SSL_read
        openssl.SSL_read
        no resolved callers
        1 candidate: unresolved uses of the same name; likeliest first
        c/tls.c
          2  receive  int receive(void) { return SSL_read(0, 0, 0); }
        note: Its package is used in 1 file. Packages are not indexed, so the name is not checked, and the package may call it itself.
        note: In 1 file it is imported as a whole, so names that are written bare may be its.

        $ graph callers boost::asio::connect
        boost::asio::connect
        1 caller
        c/net.cpp
          2  run  void run() { boost::asio::connect(1); }

        $ graph callers fs.readFileSync
        fs.readFileSync
        1 caller
        js/app.ts
          6  make  fs.readFileSync(newId());

        $ graph definition jackson-databind
        jackson-databind
        1 definition
        package com.fasterxml.jackson.core:jackson-databind 2.17.0: jvm/pom.xml:2
        jvm/pom.xml
          2  <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><version>2.17.0</version></dependency>

        $ graph implementations pydantic.BaseModel
        pydantic.BaseModel
        1 implementation
        package pydantic (version unknown): py/pyproject.toml:3
        py/auth.py
          8  class User(BaseModel): ...

        $ graph tests jwt.decode
        jwt.decode
        1 test
        package PyJWT 2.9.0: py/pyproject.toml:3 asks for >=2.8; locked in py/uv.lock
        py/test_auth.py  (through login)
          3  test_login  login("")  [depth 3]
        run: cd py/ && python -m pytest test_auth.py

        $ graph path login --to jwt.decode
        login  py/auth.py:18
        2 steps
        py/auth.py
          19  login  return direct(raw)  → direct line 9
          10  direct  return tokens.decode(raw)  → decode (external)
    "#]].assert_eq(&Project::indexed(PACKAGES).transcript(&asked));
}

#[test]
fn an_empty_answer_says_what_it_rests_on() {
    let project = Project::indexed(&format!("{PACKAGES}//- /py/tools/httpx.py\n//- /jvm/sub/pom.xml\n<project>\n"));
    let asked = [
        "graph callers PyJWT.encode",
        "graph importers django-cors-headers",
        "graph importers httpx",
        "graph importers pkg:httpx",
        "graph callees jwt.decode",
        "graph callers nothing.like_it",
    ];
    expect![[r#"
        $ graph callers PyJWT.encode
        PyJWT.encode
        no callers found
        package PyJWT 2.9.0: py/pyproject.toml:3 asks for >=2.8; locked in py/uv.lock
        note: Its package is used in 2 files. Packages are not indexed, so the name is not checked, and the package may call it itself.
        note: jvm/sub/pom.xml can't be read (line 1: the root node was opened but never closed), so versions may be missing.

        $ graph importers django-cors-headers
        django-cors-headers
        no resolved importers
        package django-cors-headers (version unknown): py/pyproject.toml:3
        1 candidate: mentions that have no edge; likeliest first
        py/auth.py
          7  APPS  APPS = ["corsheaders"]  [text]
        note: No code is known to import it. A tool, a setting or another package may still load it.
        note: jvm/sub/pom.xml can't be read (line 1: the root node was opened but never closed), so versions may be missing.
        next: snapdex graph references django-cors-headers

        $ graph importers httpx
        httpx
        2 importers in 2 files
        package httpx (version unknown): py/pyproject.toml:3
        py/auth.py
          4  from httpx import Client
        py/compat.py
          2  import httpx
        note: jvm/sub/pom.xml can't be read (line 1: the root node was opened but never closed), so versions may be missing.
        next: snapdex graph references httpx

        $ graph importers pkg:httpx
        httpx
        2 importers in 2 files
        package httpx (version unknown): py/pyproject.toml:3
        py/auth.py
          4  from httpx import Client
        py/compat.py
          2  import httpx
        note: jvm/sub/pom.xml can't be read (line 1: the root node was opened but never closed), so versions may be missing.
        next: snapdex graph references pkg:httpx

        $ graph callees jwt.decode
        error: argument `symbol`: the project does not define it, so only what uses it is known. Ask for `references`, or give it as `to`.
        exit 2

        $ graph callers nothing.like_it
        error: no symbol `nothing.like_it` in the snapshot. Try `search`.
        exit 2
    "#]].assert_eq(&project.transcript(&asked));
}

#[test]
fn edits_show_in_the_overlay_and_in_a_delta_as_in_a_full_build() {
    let project = Project::indexed(PACKAGES);
    project.edit("py/compat.py", "import decode as", "import decode_complete as");
    project.edit("py/uv.lock", "2.9.0", "2.10.1");
    let overlaid = exported(&project);
    assert!(overlaid.contains("py/auth.py:12  PyJWT 2.10.1  jwt.decode_complete\n"), "{overlaid}");
    assert_eq!(project.json(&["graph", "callers", "jwt.decode"])["found"]["total"], 1);
    assert_eq!(project.json(&["index"])["repositories"][0]["mode"], "delta");
    assert_eq!(exported(&project), overlaid);
    project.stdout(&["index", "--full"]);
    assert_eq!(exported(&project), overlaid);
}

#[test]
fn what_another_repository_passes_on_is_followed() {
    let project = Project::new(
        "//- /snapdex.toml\nrepositories = [{ path = 'app' }, { path = 'base' }]\n\
         //- /base/acme_base/__init__.py\nfrom jwt import decode as read_token\n\
         //- /app/main.py\nfrom acme_base import read_token\nread_token(1)\n",
    );
    project.stdout(&["index", "--model", "none", "--workspace", "snapdex.toml"]);
    let caller = || project.json(&["graph", "callers", "jwt.decode"])["results"][0].clone();
    assert_eq!((&caller()["repo"], &caller()["line"]), (&"app".into(), &2.into()));
    project.edit("app/main.py", "read_token(1)", "\nread_token(1)");
    assert_eq!(caller()["line"], 3);
}

#[test]
fn a_snapshot_of_the_first_format_says_to_index_again() {
    let (project, snapshot) = (Project::new(""), concat!(env!("CARGO_MANIFEST_DIR"), "/../../snapshots/v1/snapshot"));
    for asked in
        [&["export", "dependencies"][..], &["graph", "callers", "pkg:jwt.decode"], &["graph", "callers", "jwt.decode"]]
    {
        let error = project.error(&[asked, &["--snapshot", snapshot]].concat());
        assert!(error.contains("`snapdex index` again"), "{error}");
    }
}
