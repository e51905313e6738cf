//! Each format, read from a sample of what its tool writes.

use super::*;

fn read(path: &str, text: &str) -> Manifest {
    Format::of(path).unwrap().0.read(text).unwrap()
}

/// The requirements of the first file, given the others around it.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) {
    let manifests = Vec::from_iter(files.iter().map(|(path, text)| read(path, text)));
    let describe = |it: &Requirement| {
        let parts = [
            Some(format!("{}: {} {}", it.line, it.package, it.version)),
            it.alias.as_ref().map(|alias| format!("as {alias}")),
            it.folder.as_ref().map(|folder| format!("in `{folder}`")),
            (it.need != Need::Runtime).then(|| format!("{:?}", it.need)),
        ];
        Vec::from_iter(parts.iter().flatten().map(|part| part.trim())).join(" ")
    };
    assert_eq!(
        Vec::from_iter(manifests[0].requirements(&Vec::from_iter(&manifests[1..])).iter().map(describe)),
        expected
    );
}

#[test]
fn npm_has_aliases_folders_and_catalogs() {
    let package = r#"{"scripts": {"vite": "vite"},
        "dependencies": {"ids": "npm:nanoid@^5.0.0", "@acme/ui": "workspace:*", "react": "catalog:"},
        "devDependencies": {"vite": "^5"}}"#;
    check(
        &[("package.json", package), ("pnpm-workspace.yaml", "catalog:\n  react: ^19.1.0\n")],
        &["2: nanoid ^5.0.0 as ids", "2: @acme/ui in ``", "2: react ^19.1.0", "3: vite ^5 Development"],
    );
}

#[test]
fn python_has_several_manifests() {
    let lines = "# pinned\nDjango==4.2.1 \\\n  --hash=sha256:aa\n-r base.txt\nPyJWT[crypto] >=2,<3 ; python_version > '3'\nredis  # any\n./local\n";
    check(&[("requirements/prod.txt", lines)], &["2: Django 4.2.1", "5: PyJWT >=2,<3", "6: redis"]);
    let project = "[project]\ndependencies = [\n'httpx~=0.27',\n'core']\n[dependency-groups]\ndev = ['pytest']\n[tool.uv.sources]\ncore = {workspace = true}";
    check(&[("pyproject.toml", project)], &["3: httpx ~=0.27", "4: core in ``", "6: pytest Development"]);
    let poetry = "[tool.poetry.dependencies]\npython = '^3'\nflask = {version = '^3.0'}";
    check(&[("pyproject.toml", poetry)], &["3: flask ^3.0"]);
    check(&[("setup.py", "setup(name='a', install_requires=[\n# 'old',\n'rich[jupyter]>=13'])")], &["3: rich >=13"]);
}

#[test]
fn cargo_and_go_rename_and_replace() {
    let workspace =
        "[workspace.dependencies]\njson = { package = 'serde_json', version = '1' }\ncore = { path = 'core' }";
    check(
        &[("Cargo.toml", "[dependencies]\ncore.workspace = true\njson.workspace = true"), ("Cargo.toml", workspace)],
        &["2: core in ``", "3: serde_json 1 as json"],
    );
    let module =
        "module a\nrequire (\n\tx.io/b v1.0.0\n\tx.io/c v2.0.0 // indirect\n)\nreplace x.io/b => y.io/b v1.0.1\n";
    check(&[("go.mod", module)], &["6: y.io/b v1.0.1 as x.io/b", "4: x.io/c v2.0.0 Indirect"]);
}

#[test]
fn maven_inherits_properties_and_managed_versions() {
    let dependency = |group: &str, artifact: &str, rest: &str| {
        format!("\n<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>{rest}</dependency>")
    };
    let own = [
        dependency("org.yaml", "snakeyaml", "<version>${yaml}</version>"),
        dependency("junit", "junit", "<scope>test</scope>"),
        dependency("org.springframework.boot", "spring-boot-starter-web", ""),
        dependency("a", "loop", "<version>${loop}</version>"),
    ];
    let own = format!(
        "<project xmlns='http://maven.apache.org/POM/4.0.0'><dependencies>{}</dependencies></project>",
        own.concat()
    );
    let parent = format!(
        "<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>\
         <version>3.4.1</version></parent><properties><yaml>1.33</yaml><loop>${{loop}}</loop></properties>\
         <dependencyManagement>{}</dependencyManagement></project>",
        dependency("junit", "junit", "<version>4.13</version>")
    );
    check(
        &[("pom.xml", &own), ("pom.xml", &parent)],
        &[
            "2: org.yaml:snakeyaml 1.33",
            "3: junit:junit 4.13 Development",
            "4: org.springframework.boot:spring-boot-starter-web 3.4.1",
            "5: a:loop",
        ],
    );
}

#[test]
fn gradle_has_variables_catalogs_and_projects() {
    let script = r#"def grpc = "1.60.0"
dependencies {
  implementation "io.grpc:grpc-stub:${grpc}",
      'org.slf4j:slf4j-api:2.0.9'
  // implementation 'old:gone:1'
  implementation(platform("a:bom:1"))
  testImplementation group: 'junit', name: 'junit', version: '4.13'
  api(project(":core:data"))
  implementation(libs.ktor.client)
  implementation(libs.bundles.net)
  runtimeOnly("org.postgresql:postgresql:$pg")
}
image = "example:latest"
"#;
    let catalog = "[versions]\nktor = '2.3.7'\n[libraries]\nktor-client = { module = 'io.ktor:ktor-client-core', version.ref = 'ktor' }\n\
        okio = 'com.squareup.okio:okio:3.0'\n[bundles]\nnet = ['okio']";
    check(
        &[("build.gradle", script), ("gradle/libs.versions.toml", catalog), ("gradle.properties", "pg = 42.7")],
        &[
            "3: io.grpc:grpc-stub 1.60.0",
            "4: org.slf4j:slf4j-api 2.0.9",
            "7: junit:junit 4.13 Development",
            "8: data in `/core/data`",
            "9: io.ktor:ktor-client-core 2.3.7",
            "10: com.squareup.okio:okio 3.0",
            "11: org.postgresql:postgresql 42.7",
        ],
    );
}

#[test]
fn dotnet_has_central_versions_and_references() {
    let project = r#"<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>
        <PackageReference Include="Dapper" />
        <PackageReference Include="Polly"><Version>8.0</Version></PackageReference>
        <ProjectReference Include="..\Core\Shop.Core.csproj" /></ItemGroup></Project>"#;
    let central = r#"<Project><PropertyGroup><V>2.1</V></PropertyGroup><ItemGroup><PackageVersion Include="dapper" Version="$(V)"/></ItemGroup></Project>"#;
    check(
        &[("A.csproj", project), ("Directory.Packages.props", central)],
        &["2: dapper 2.1", "3: Polly 8.0", "4: Shop.Core in `../Core`"],
    );
    assert!(read("A.csproj", project).is_program);
}

#[test]
fn scripts_are_read_as_far_as_they_are_written_out() {
    let gemfile = "gem 'rails', '~> 7.1', '>= 7.1.2'\n# gem 'old'\ngroup :test do\n  gem \"rspec\", require: '1'\nend\ngem 'core', path: 'core'";
    check(&[("Gemfile", gemfile)], &["1: rails ~> 7.1, >= 7.1.2", "4: rspec Development", "6: core in `core`"]);
    check(
        &[("a.gemspec", "s.add_dependency('jwt', '~> 2')\ns.add_development_dependency 'rake'")],
        &["1: jwt ~> 2", "2: rake Development"],
    );
    check(
        &[("build.sbt", "val v = \"2.6\"\nlibraryDependencies += \"org.a\" %% \"b\" % v % Test")],
        &["2: org.a:b 2.6 Development"],
    );
    check(&[("mix.exs", "[{:jason, \"~> 1.4\"}, {:ok, state}]")], &["1: jason ~> 1.4"]);
    check(
        &[("Package.swift", ".package(url: \"https://x.org/a/swift-log.git\", from: \"1.5.0\")")],
        &["1: swift-log >=1.5.0"],
    );
    check(&[("composer.json", r#"{"require": {"php": "^8", "monolog/monolog": "^3"}}"#)], &["1: monolog/monolog ^3"]);
    check(&[("pubspec.yaml", "name: a\ndependencies:\n  http: ^1.2.0")], &["3: http ^1.2.0"]);
}

#[test]
fn a_lock_file_gives_the_copy_that_a_project_gets() {
    for (path, package, text) in [
        (
            "package-lock.json",
            "@a/b",
            r#"{"packages": {"node_modules/@a/b": {"version": "1.0.0"}, "web/node_modules/@a/b": {"version": "2.1.0"}}}"#,
        ),
        ("package-lock.json", "b", r#"{"dependencies": {"b": {"version": "2.1.0"}}}"#),
        (
            "yarn.lock",
            "@a/b",
            "# yarn\n\n\"@a/b@^1\":\n  version \"1.0.0\"\n\n\"@a/b@2\", \"@a/b@^2.0\":\n  version \"2.1.0\"\n",
        ),
        ("yarn.lock", "b", "\"b@npm:>=2, b@npm:^2.0\":\n  version: 2.1.0\n\n\"b@npm:2.0.5\":\n  version: 2.0.5\n"),
        (
            "pnpm-lock.yaml",
            "@a/b",
            "importers:\n  web:\n    dependencies:\n      '@a/b':\n        version: 2.1.0(c@1.0.0)\npackages:\n  '@a/b@2.0.5':\n    x: 1\n",
        ),
        ("pnpm-lock.yaml", "b", "packages:\n  /b/2.1.0_c@1.0.0:\n    x: 1\n"),
        (
            "bun.lock",
            "b",
            r#"{"workspaces": {"web": {"name": "w"},}, "packages": {"b": ["b@2.0.5"], "w/b": ["b@2.1.0"],}}"#,
        ),
        ("Cargo.lock", "b", "[[package]]\nname = 'b'\nversion = '1.0.0'\n[[package]]\nname = 'b'\nversion = '2.1.0'"),
        ("uv.lock", "Py_B", "[[package]]\nname = 'py-b'\nversion = '2.1.0'"),
        ("Pipfile.lock", "b", r#"{"default": {"b": {"version": "==2.1.0"}}}"#),
        ("Gemfile.lock", "b", "GEM\n  specs:\n    a (1.0)\n      b (~> 2.0)\n    b (2.1.0-x86_64-linux)\n"),
        ("gradle.lockfile", "a:b", "a:b:2.1.0=compileClasspath\n"),
        ("packages.lock.json", "B", r#"{"dependencies": {"net8.0": {"B": {"resolved": "2.1.0"}}}}"#),
        ("composer.lock", "a/b", r#"{"packages": [{"name": "a/b", "version": "2.1.0"}]}"#),
        ("pubspec.lock", "b", "packages:\n  b:\n    version: \"2.1.0\""),
        (
            "Package.resolved",
            "b",
            r#"{"pins": [{"location": "https://x.org/a/b.git", "state": {"version": "2.1.0"}}]}"#,
        ),
        ("mix.lock", "b", r#"%{"b": {:hex, :b, "2.1.0", "aa"}}"#),
    ] {
        let lock = read(path, text);
        assert_eq!(
            Locked::chosen(&lock.copies(package), "web", "^2.0").map(|it| it.version.as_str()),
            Some("2.1.0"),
            "{text}"
        );
    }
}

#[test]
fn a_module_is_matched_to_its_package_and_to_no_other() {
    use Ecosystem::*;
    for (ecosystem, module, package, other) in [
        (Npm, "@scope/kit/sub", "@scope/kit", "@scope/kit-extra"),
        (Go, "x.io/a/v2/b", "x.io/a/v2", "x.io/a"),
        (PyPi, "jwt", "PyJWT", "python-jose"),
        (PyPi, "dateutil.parser", "python-dateutil", "date"),
        (PyPi, "google.cloud.storage", "google-cloud-storage", "google-cloud-logging"),
        (PyPi, "PIL", "pillow", "pilot"),
        (Cargo, "serde_json", "serde_json", "serde"),
        (
            Maven,
            "com.fasterxml.jackson.databind",
            "com.fasterxml.jackson.core:jackson-databind",
            "com.fasterxml.jackson.core:jackson-core",
        ),
        (Maven, "org.apache.commons.lang3", "org.apache.commons:commons-lang3", "org.apache.commons:commons-text"),
        (
            Maven,
            "org.springframework.data.jpa.repository",
            "org.springframework.boot:spring-boot-starter-data-jpa",
            "org.springframework.boot:spring-boot-starter",
        ),
        (Maven, "org.junit.jupiter.api", "org.junit.jupiter:junit-jupiter-api", "junit:junit"),
        (
            NuGet,
            "Microsoft.EntityFrameworkCore.Storage",
            "Microsoft.EntityFrameworkCore",
            "Microsoft.EntityFrameworkCore.Tools",
        ),
        (Gems, "aws/s3", "aws-sdk-s3", "aws-sdk-sqs"),
        (Composer, "Symfony\\Component\\HttpKernel", "symfony/http-kernel", "symfony/console"),
    ] {
        assert!(ecosystem.fit(package, module, "") > ecosystem.fit(other, module, ""), "{module}");
    }
}

#[test]
fn what_cannot_be_read_says_where() {
    let problem = |path: &str, text: &str| Format::of(path).unwrap().0.read(text).unwrap_err();
    assert!(problem("pom.xml", "<project>\n<a></b>").starts_with("line 2: "));
    assert_eq!(problem("A.csproj", &"<a b='/>'>".repeat(100_000)), "line 1: elements nest more than 64 deep");
}

#[test]
fn compose_gives_containers() {
    let text = "services:\n  db: {image: 'postgres:16'}\n  api:\n    build: {context: ., dockerfile: api/Dockerfile}\n    depends_on: [db]\n";
    let [db, api] = &containers(text)[..] else { panic!() };
    assert_eq!(
        (db.image.as_deref(), api.folders[0].as_str(), api.needs[0].as_str()),
        (Some("postgres:16"), "./api/Dockerfile/..", "db")
    );
}
