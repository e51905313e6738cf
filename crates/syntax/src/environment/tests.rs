//! The forms of each language.

use super::*;
use crate::Profile;

#[test]
fn the_usual_forms_are_told_apart() {
    let rows: &[(&str, &str, &[&str])] = &[
        (
            "python",
            "Read Resolved",
            &["os.getenv(\n  'KEY', 1)", "os.environ['KEY']", "os.environ.get(\"KEY\")", "'KEY' in os.environ"],
        ),
        (
            "python",
            "Read Inferred",
            &["env.int('KEY')", "env(\"KEY\")", "config('KEY', cast=int)", "Field(alias='KEY')"],
        ),
        (
            "python",
            "Set Resolved",
            &["os.environ['KEY'] = '1'", "os.environ.setdefault('KEY', 'a')", "monkeypatch.setenv('KEY', '1')"],
        ),
        ("python", "Set Inferred", &["run(a, env={'A': '1', 'KEY': '2'})", "patch.dict(os.environ, {'KEY': '1'})"]),
        ("python", "", &["# os.getenv('KEY')", "print('KEY')", "KEY = 1", "envelope.get('KEY')", "convert('KEY')"]),
        (
            "javascript",
            "Read Resolved",
            &[
                "process.env.KEY === 'a'",
                "import.meta.env.KEY",
                "const { A,\n KEY = 3 } = process.env",
                "`${process.env.KEY}`",
            ],
        ),
        ("javascript", "Read Inferred", &["env.KEY", "configService.get<string>('KEY')"]),
        ("javascript", "Set Resolved", &["process.env.KEY = 'a'", "process.env['KEY'] ??= 'a'"]),
        ("javascript", "", &["`${KEY}`", "const { KEY } = keys"]),
        ("go", "Read Resolved", &["os.Getenv(\"KEY\")", "os.LookupEnv(\"KEY\")"]),
        ("go", "Read Inferred", &["mustMapEnv(&svc.addr, \"KEY\")", "A string `env:\"KEY,required\"`"]),
        ("rust", "Read Resolved", &["std::env::var(\"KEY\")", "env!(\"KEY\")"]),
        ("rust", "Read Inferred", &["#[arg(long, env = \"KEY\")]"]),
        ("rust", "Set Inferred", &["Command::new(\"a\").env(\"KEY\", \"1\")"]),
        ("java", "Read Resolved", &["System.getenv(\"KEY\")"]),
        (
            "java",
            "Read Inferred",
            &["@Value(\"${KEY:8080}\")", "System.getenv().getOrDefault(\"A\", env.getProperty(\"KEY\"))"],
        ),
        ("csharp", "Read Resolved", &["Environment.GetEnvironmentVariable(\"KEY\")"]),
        ("csharp", "Read Inferred", &["builder.Configuration[\"KEY\"]"]),
        (
            "csharp",
            "Set Resolved",
            &["api.WithEnvironment(\"KEY\", url)", "Environment.SetEnvironmentVariable(\"KEY\", \"\")"],
        ),
        ("ruby", "Read Resolved", &["ENV['KEY']", "ENV.fetch(\"KEY\") { 5 }"]),
        ("php", "Read Resolved", &["<?php getenv('KEY');", "<?php $_ENV['KEY'];"]),
        ("php", "", &["<?php echo $KEY;"]),
        ("c", "Read Resolved", &["secure_getenv(\"KEY\")"]),
        ("bash", "Read Resolved", &["echo $KEY", "echo \"${KEY:-a}\""]),
        (
            "bash",
            "Set Resolved",
            &["export KEY=1", "A=1 KEY=2 run", "docker run -e KEY a", "echo \"KEY=1\" >> $GITHUB_ENV"],
        ),
        ("dockerfile", "Set Resolved", &["ENV KEY 1", "ENV A=1 \\\n  KEY=2", "ARG KEY"]),
        ("yaml", "Read Resolved", &["url: ${KEY}", "pool: <%= ENV.fetch(\"KEY\") %>", "if: ${{ env.KEY == 'a' }}"]),
        (
            "yaml",
            "Set Resolved",
            &[
                "environment:\n  A: 1\n  KEY: 2",
                "environment:\n  - KEY\n",
                "environment:\n  - KEY=1",
                "env:\n- name: A\n  value: b\n{{- end }}\n- name: KEY\n",
            ],
        ),
        ("yaml", "Set Inferred", &["data:\n  KEY: a"]),
        ("yaml", "", &["labels:\n  KEY: a", "env:\n- name: A\n  valueFrom:\n    secretKeyRef:\n      key: KEY"]),
        ("json", "Set Resolved", &["{\n \"environmentVariables\": {\n  \"KEY\": \"a\"}}"]),
        ("", "Set Resolved", &["A=1\nKEY=\n"]),
    ];
    let mut wrong = Vec::new();
    for (language, expected, text) in rows.iter().flat_map(|row| row.2.iter().map(|text| (row.0, row.1, text))) {
        let (before, after) = text.split_once("KEY").unwrap();
        let part = Profile::of(language).lexis.regions(text).part_at(before.len() as u32);
        let found = Setting { language, before, after, part }.access();
        let found = found.map(|(access, confidence)| format!("{access:?} {confidence:?}")).unwrap_or_default();
        wrong.extend((found != expected).then(|| format!("{text}: {found}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
