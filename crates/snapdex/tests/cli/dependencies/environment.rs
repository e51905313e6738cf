//! `env:NAME`.

use expect_test::expect;

use crate::support::Project;

const APPLICATION: &str = r#"//- /.env.example
APP_DB_URL=
//- /.env
APP_DB_URL=postgres://shop:hunter2secret@db/shop
//- /compose.yml
services:
  api:
    environment:
      APP_DB_URL: postgres://shop:hunter2secret@db/shop
//- /Dockerfile
FROM python
ENV APP_DB_URL=sqlite://
//- /README.md
Set `APP_DB_URL=...` first.
//- /settings.py
from pydantic_settings import BaseSettings
class Base(BaseSettings):
    model_config = dict(env_prefix="app_")
class Settings(Base):
    db_url: str
class Row:
    db_url: str
settings = Settings()
def connect():
    return settings.db_url
def serve():
    connect()
//- /main.go
package main
import "os"
const key = "APP_DB_URL"
func open() { os.Getenv(key); os.Getenv("APP_DB_URL_OLD") }
//- /Pool.java
class Pool { @Value("${app.db.url}") String url; }
"#;

#[test]
fn a_variable_is_found_where_it_is_read_and_set_and_its_secret_is_not() {
    let asked = [
        "graph references env:APP_DB_URL",
        "graph definition env:APP_DB_URL",
        "graph impact env:APP_DB_URL",
        "graph callers env:NONE",
        "graph callers env:",
    ];
    let transcript = Project::indexed(APPLICATION).transcript(&asked);
    assert!(!transcript.contains("hunter2"), "{transcript}");
    expect![[r#"
        $ graph references env:APP_DB_URL
        env:APP_DB_URL
        7 references in 6 files
        Pool.java
          1  Pool.url  class Pool { @Value("${app.db.url}") String url; }  [inferred, read]
        main.go
          4  open  func open() { os.Getenv(key); os.Getenv("APP_DB_URL_OLD") }  [inferred, read]
        settings.py
          5  Settings.db_url  db_url: str  [inferred, read]
          10  connect  return settings.db_url  [inferred, read]
        .env.example
          1  APP_DB_URL=  [set]
        Dockerfile
          2  ENV APP_DB_URL=sqlite://  [set]
        compose.yml
          4  APP_DB_URL: postgres://shop:REDACTEDXXXXX@db/shop  [set]
        2 candidates: mentions that have no edge; likeliest first
        README.md
          1  Set `APP_DB_URL=...` first.  [text]
        main.go
          3  key  const key = "APP_DB_URL"  [string]
        note: It is read in 4 places, and set in 3.

        $ graph definition env:APP_DB_URL
        env:APP_DB_URL
        3 definitions in 3 files
        .env.example
          1  APP_DB_URL=  [set]
        Dockerfile
          2  ENV APP_DB_URL=sqlite://  [set]
        compose.yml
          4  APP_DB_URL: postgres://shop:REDACTEDXXXXX@db/shop  [set]
        note: It is read in 4 places, and set in 3.

        $ graph impact env:APP_DB_URL
        env:APP_DB_URL
        5 dependents in 3 files; by depth: 4, 1
        depth 1:
        Pool.java
          1  Pool.url  class Pool { @Value("${app.db.url}") String url; }  [inferred, read]
        main.go
          4  open  func open() { os.Getenv(key); os.Getenv("APP_DB_URL_OLD") }  [inferred, read]
        settings.py
          5  Settings.db_url  db_url: str  [inferred, read]
          10  connect  return settings.db_url  [inferred, read]
        depth 2:
        settings.py
          12  serve  connect()
        2 candidates: mentions that have no edge; likeliest first
        README.md
          1  Set `APP_DB_URL=...` first.  [text]
        main.go
          3  key  const key = "APP_DB_URL"  [string]
        note: It is read in 4 places, and set in 3.

        $ graph callers env:NONE
        env:NONE
        no callers found
        note: It is read in 0 places, and set in 0.
        note: A library may read it, or code that puts its name together.
        note: A `.env` file that is not committed is not searched.

        $ graph callers env:
        error: argument `symbol`: `env:` needs the name of a variable after it, as in env:DATABASE_URL.
        exit 2
    "#]]
    .assert_eq(&transcript);
}
