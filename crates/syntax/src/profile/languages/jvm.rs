//! Java, Kotlin, Scala and Groovy.

use super::forms::{CHARACTER, NESTED_STARS, SLASHES, STARS, interpolated, long, raw, short};
use crate::profile::command::argument;
use crate::profile::modules::stem;
use crate::profile::names::Alphabet;
use crate::profile::testing::has_any;
use crate::profile::*;

const TRIPLE: &str = "\"\"\"";
static JAVA_LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, long(TRIPLE), short("\""), short("'")]);
static KOTLIN_LEXIS: Lexis = Lexis::new(&[
    SLASHES,
    NESTED_STARS,
    interpolated(raw(TRIPLE, TRIPLE), "${"),
    interpolated(short("\""), "${"),
    CHARACTER,
]);
static SCALA_LEXIS: Lexis = Lexis::new(&[SLASHES, NESTED_STARS, raw(TRIPLE, TRIPLE), short("\""), CHARACTER]);
static GROOVY_LEXIS: Lexis =
    Lexis::new(&[SLASHES, STARS, long(TRIPLE), long("'''"), interpolated(short("\""), "${"), short("'")]);

const JAVA_WORDS: &str = "_ abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long native new \
    null package private protected public return short static super switch synchronized this throw throws transient \
    true try void volatile while";
const KOTLIN_WORDS: &str = "_ as break class continue do else false for fun if in interface is null object package \
    return super this throw true try typealias typeof val var when while";
const SCALA_WORDS: &str = "_ abstract case catch class def do else enum export extends false final finally for forSome \
    given if implicit import lazy macro match new null object override package private protected return sealed super \
    then this throw trait true try type val var while with yield";

pub(crate) static JAVA: Profile =
    jvm(Names::simple(Alphabet::WITH_DOLLAR, &[JAVA_WORDS]), &JAVA_LEXIS, Spacing::Free, true);
pub(crate) static KOTLIN: Profile =
    jvm(in_backticks(&[KOTLIN_WORDS], &[as_property]), &KOTLIN_LEXIS, Spacing::Free, true);
pub(crate) static SCALA: Profile = jvm(in_backticks(&[SCALA_WORDS], &[]), &SCALA_LEXIS, Spacing::Indentation, false);
pub(crate) static GROOVY: Profile =
    jvm(Names::simple(Alphabet::WITH_DOLLAR, &[JAVA_WORDS, "as def in trait"]), &GROOVY_LEXIS, Spacing::Free, true);

const fn in_backticks(reserved: &'static [&'static str], short_forms: &'static [fn(&str) -> Option<String>]) -> Names {
    Names {
        reserved,
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet::WITH_DOLLAR,
        raw: Some(["`", "`"]),
        objection: |_, _, _| None,
        confines: |_| Sharing::Repository,
        short_forms,
    }
}

const fn jvm(names: Names, lexis: &'static Lexis, spacing: Spacing, fields_stand_apart: bool) -> Profile {
    Profile {
        group: Group("java"),
        usage: &usage::JVM,
        names,
        lexis,
        spacing,
        directives: &["#!", "//> using"],
        scoping: Scoping {
            sharing: Sharing::Folder,
            namesakes: Namesakes::Overloads,
            declarations: Declarations::None,
            bare_members: BareMembers::Freely,
            fields_stand_apart,
            is_duck_typed: false,
            inheritance: Inheritance::InHeader,
            own_object: &["this"],
            base_object: &["super"],
        },
        modules: Modules::BY_NAME,
        tests: Tests {
            sure_files: &[],
            files: &["*Test", "*Tests", "Test*", "*TestCase", "*IT", "*Spec", "*Suite"],
            is_in_text: |text| {
                has_any(
                    text,
                    &[
                        "@Test\n",
                        "@Test ",
                        "@Test(",
                        "junit.",
                        "testng.",
                        "kotlin.test",
                        "kotest.",
                        "scalatest.",
                        "munit.",
                        "spock.",
                    ],
                )
            },
            lie_beside_code: false,
            marks: Marks::WithRunner,
            prefixes: &["test"],
            command,
        },
    }
}

/// Kotlin reads `getPhone` and `setPhone` as the property `phone`.
fn as_property(name: &str) -> Option<String> {
    let property = name.strip_prefix("get").or_else(|| name.strip_prefix("set"))?;
    let first = property.chars().next().filter(char::is_ascii_uppercase)?;
    Some(format!("{}{}", first.to_ascii_lowercase(), &property[1..]))
}

fn command(project: &dyn Project, &TestFile { path, .. }: &TestFile) -> Option<Command> {
    if let Some(folder) = project.nearest(path, "pom.xml") {
        return Some(Command::new(folder, "mvn test").with([format!("-Dtest={}", stem(path))]));
    }
    let builds = ["build.gradle", "build.gradle.kts"].into_iter().filter_map(|name| project.nearest(path, name));
    let Some(folder) = builds.max_by_key(|folder| folder.len()) else {
        return Some(
            Command::new(project.nearest(path, "build.sbt")?, "sbt").with([format!("testOnly *{}", stem(path))]),
        );
    };
    let mut command = Command::new("", if project.text("gradlew").is_some() { "./gradlew" } else { "gradle" });
    if !folder.is_empty() {
        command = command.with(["-p", &argument(folder)]);
    }
    Some(command.with(["test"]).selecting(["--tests".to_owned(), format!("*{}", stem(path))]))
}
