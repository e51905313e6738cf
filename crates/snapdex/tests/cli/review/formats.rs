//! Markdown and SARIF.

use expect_test::expect;
use serde_json::Value;

use super::committed_and_indexed;
use crate::support::{Project, Run};

#[test]
fn markdown_and_sarif_keep_names_as_text() {
    let project = committed_and_indexed("//- /a [b](c).py\ndef _f_(): pass\ndef g():\n    _f_()  # `x` <img>\n");
    project.edit("a [b](c).py", "_f_():", "_f_(x):");
    let markdown = project.stdout(&["review", "--format", "markdown"]);
    expect![[r#"
        ## Risk high: 1 symbol changed in 1 file

        - **high**: callers or overrides no longer fit the parameters: \_f\_
        - **medium**: no test runs it: \_f\_

        ### Changed

        - `a [b](c).py:1` \_f\_ \[signature\] `def _f_(x)`

        ### 1 use to check

        - `a [b](c).py:3` g \[broken\] `` _f_()  # `x` <img> ``

        ### Context

        - impact: 1 symbol in 1 file within 3 steps
        - authors: Ada
    "#]]
    .assert_eq(markdown.rsplit_once("\noverlay").unwrap().0);
    let sarif: Value = serde_json::from_str(&project.stdout(&["review", "--format", "sarif"])).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    expect![[r#"
        {
          "ruleId": "broken_callers",
          "level": "error",
          "message": {
            "text": "The change to _f_ breaks this use."
          },
          "locations": [
            {
              "physicalLocation": {
                "artifactLocation": {
                  "uri": "a%20%5Bb%5D%28c%29.py"
                },
                "region": {
                  "startLine": 3
                }
              }
            }
          ]
        }"#]]
    .assert_eq(&format!("{:#}", results.last().unwrap()));
    let rules = sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(results.iter().all(|result| rules.iter().any(|rule| rule["id"] == result["ruleId"])));
}

#[test]
fn a_subfolder_has_the_paths_and_the_owners_of_its_repository() {
    let project = Project::committed(
        "//- /.github/CODEOWNERS\n/a.py @top\n/apps/shop/ @shop\n//- /apps/shop/a.py\ndef f(): pass\ndef g(): f()\n",
    );
    let folder = project.root().join("apps/shop");
    let inside = |line: &str| {
        let run = Run::of(project.command(&Vec::from_iter(line.split(' '))).current_dir(&folder));
        assert_eq!(run.code, 0, "{run:?}");
        run.stdout
    };
    inside("index --model none");
    inside("index --model none --out ../../../snapshot");
    project.edit("apps/shop/a.py", "f():", "f(x):");
    project.write("../change.patch", project.git(&["diff", "--relative=apps/shop"]));
    let alone = |arguments: &[&str]| project.stdout(&[arguments, &["--snapshot", "../snapshot"]].concat());

    for sarif in [inside("review --format sarif"), alone(&["review", "--diff", "../change.patch", "--format", "sarif"])]
    {
        let run = &serde_json::from_str::<Value>(&sarif).unwrap()["runs"][0];
        assert_eq!(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "apps/shop/a.py");
        assert!(run["tool"]["driver"]["rules"][0]["fullDescription"]["text"].is_string());
    }
    assert!(inside("git owners a.py").contains("@shop  /apps/shop/ in ../../.github/CODEOWNERS:2"));
    assert!(alone(&["git", "owners", "a.py"]).contains("only a checkout can show"));
}
