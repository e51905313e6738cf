//! Tells the places that read an environment variable from those that set it, by the text around its name.

#[cfg(test)]
mod tests;

use heck::ToShoutySnakeCase;
use snapdex_model::Confidence;
use snapdex_model::facts::Family;

use crate::profile::Part;
use crate::{Language, pattern};

/// How much of the text on either side of a name is looked at, in bytes.
const NEAR: usize = 400;
/// How many lines above a key are searched for the keys around it.
const MOST_LINES_UP: usize = 1_000;

/// What a place does with a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// It takes its value.
    Read,
    /// It gives it one, or removes it.
    Set,
}

/// An access that the language or the format defines is `Resolved`, and one that a wrapper's name suggests `Inferred`.
pub type Reading = (Access, Confidence);

const READ: Option<Reading> = Some((Access::Read, Confidence::Resolved));
const SET: Option<Reading> = Some((Access::Set, Confidence::Resolved));
const LIKELY_READ: Option<Reading> = Some((Access::Read, Confidence::Inferred));
const LIKELY_SET: Option<Reading> = Some((Access::Set, Confidence::Inferred));

/// The text on both sides of a name.
#[derive(Clone, Copy)]
pub struct Setting<'t> {
    /// The stored name of the file's language.
    pub language: &'t str,
    /// All of the file before the name.
    pub before: &'t str,
    /// All of it after the name.
    pub after: &'t str,
    /// Whether the name stands in code, a string or a comment.
    pub part: Part,
}

impl Setting<'_> {
    /// What is done with the variable whose name stands here, if that can be told.
    pub fn access(&self) -> Option<Reading> {
        let (before, after) = self.near();
        let quoted = before.strip_suffix(['"', '\'', '`']).zip(after.strip_prefix(['"', '\'', '`']));
        let family = Language::named(self.language).map_or(Family::None, |language| language.family);
        let is_program =
            !matches!(family, Family::None | Family::Shell | Family::PowerShell | Family::Make | Family::Dockerfile);
        match self.part {
            Part::Comment => return None,
            _ => quoted.and_then(|(before, after)| as_key(before, after)),
        }
        .or_else(|| as_member(before, after))
        .or_else(|| match (is_program, self.part) {
            (false, _) => in_script(before, after).or_else(|| self.in_mapping()),
            (true, Part::String) => in_string(before, after),
            (true, _) => None,
        })
    }

    /// The same where a constant stands that holds the variable's name.
    pub fn access_by_constant(&self) -> Option<Reading> {
        let (before, after) = self.near();
        let qualifier = before.trim_end_matches(|letter: char| letter.is_alphanumeric() || "_.:".contains(letter));
        as_key(qualifier, after).map(|(access, _)| (access, Confidence::Inferred))
    }

    /// The same where one of the [`setting_keys`] of the variable stands.
    pub fn access_by_key(&self) -> Option<Reading> {
        let (before, after) = self.near();
        let is_whole = after.starts_with(['"', '\'', '}', ':', '=']);
        let is_setting =
            pattern!(r#"(?i)(?:\$\{|^|\n|(?:config|propert|environment|GetValue|GetSection)[\w.<>?]*[\[(]\s*["'])$"#)
                .is_match(before);
        LIKELY_READ.filter(|_| is_whole && is_setting && self.part != Part::Comment)
    }

    fn near(&self) -> (&str, &str) {
        let start = self.before.ceil_char_boundary(self.before.len().saturating_sub(NEAR));
        (&self.before[start..], &self.after[..self.after.floor_char_boundary(NEAR)])
    }

    /// A key, an item or a `name:` in YAML or JSON, below a key that holds variables.
    fn in_mapping(&self) -> Option<Reading> {
        let mut lines = self.before.rsplit('\n').take(MOST_LINES_UP);
        let (line, after) = (lines.next()?, self.near().1);
        let is_key =
            pattern!(r#"^[\s-]*["']?$"#).is_match(line) && pattern!(r#"^["']?[ \t]*(?::|\n|$)"#).is_match(after);
        let is_name = pattern!(r#"^[\s{-]*"?(?:name|key)"?:\s*["']?$"#).is_match(line);
        let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '-']).len();
        let is_outer = |other: &&str| depth(other) < depth(line) && pattern!(r#"^[\s-]*["']?\w"#).is_match(other);
        let holder = lines.find(is_outer).filter(|_| is_key || is_name)?;
        match holder.trim_start_matches([' ', '\t', '-', '"', '\'']).split([':', '"', '\'']).next()? {
            "data" | "stringData" | "args" => LIKELY_SET,
            key => SET.filter(|_| {
                pattern!(r"(?:^|_)(?:ENV|ENVS|ENVIRONMENT|VARIABLES|VARS)(?:$|_)").is_match(&key.to_shouty_snake_case())
            }),
        }
    }
}

fn is_assigned(after: &str) -> bool {
    pattern!(r"^\]?\s*(?:\|\||\?\?)?=[^=>~]").is_match(after)
}

/// A name that is given to a function or as an index. The texts are those outside its quotes.
fn as_key(before: &str, after: &str) -> Option<Reading> {
    let sets = pattern!(
        r"(?x) (?: (?i:(?:set|put|unset|del|stub)_?env\w*) | (?:set|remove)_var | WithEnvironment
               | environ\.(?:setdefault|pop) | (?:ENV|env|environment\(\))\.(?:put|set|store|delete) ) \s*\(\s*$"
    );
    let reads = pattern!(
        r"(?x) (?: (?i:get_?env|fetch_env!?) | LookupEnv | GetEnvironmentVariable | env::var(?:_os)? | \b(?:option_)?env!
               | (?:environ|getenv\(\)|Deno\.env|sys\.env)\.get\w* | \bENV\.\w+\?? | sys\.env ) \s*\(\s*$"
    );
    let indexes = pattern!(
        r"(?:\benviron|\bENV|\$_ENV|\$_SERVER|(?:process|meta)\.env|(?:Platform|[pP]rocessInfo)\.environment)\s*\[\s*$"
    );
    let wraps = pattern!(
        r"(?x) (?: [Ee]nv(?:iron(?:ment)?|vars?|s)? | ENV ) (?:[A-Z_.:!<>?-][\w.:!<>?-]*)? \s*[(\[]\s* (?:[&\w.]+ \s*[,=]\s*)? $
             | (?: \b[Cc]onfig(?:uration|Service)? | \bviper | \bsettings ) (?:\.[Gg]et\w*(?:<[^()]*>)?)? \s*[(\[]\s*$
             | \b(?:env|env_?var|environ_name|alias|validation_alias|envconfig|EnvVars) \s*[:=]\s* (?:\[(?:\]string\{)?)? $"
    );
    if sets.is_match(before) {
        SET
    } else if reads.is_match(before) || pattern!(r"^\s+(?:not\s+)?in\s+[\w.]*(?:environ|env)\b").is_match(after) {
        READ
    } else if indexes.is_match(before) {
        if is_assigned(after) { SET } else { READ }
    } else if wraps.is_match(before) {
        let gives_to_command =
            after.starts_with(',') && pattern!(r"(?:\)\s*|cmd|command)\.env(?:ironment)?\(\s*$").is_match(before);
        if gives_to_command || is_assigned(after) { LIKELY_SET } else { LIKELY_READ }
    } else {
        in_literal(before, after)
    }
}

/// A key of a literal that is given as an environment.
fn in_literal(before: &str, after: &str) -> Option<Reading> {
    let is_inside = pattern!(r"\b(?:env|environ|environment)\W{1,12}(?:update\(|dict\()?[{(](?:[^{}()]*[,\n])?\s*$")
        .is_match(before);
    LIKELY_SET.filter(|_| is_inside && pattern!(r"^\s*(?::|=[^=])").is_match(after))
}

/// A name that is a member of the environment, or is taken out of it.
fn as_member(before: &str, after: &str) -> Option<Reading> {
    if pattern!(r"(?:(?:process|meta|Bun)\.env[?!]?\.|(?i:\$\{?env[:.])|\{\{\s*env\.)$").is_match(before) {
        if is_assigned(after) && !before.ends_with("{{ env.") { SET } else { READ }
    } else if pattern!(r#"^[^{};]*\}\s*(?:(?::[^=;]*)?=\s*(?:process|import\.meta)\.env\b|from\s*["']\$env/)"#)
        .is_match(after)
    {
        READ.filter(|_| pattern!(r"[{,]\s*$").is_match(before))
    } else if pattern!(r#"(?:\b[Ee]nv|[a-z]Env|\bENV|\benvironment)[?!]?\.$|\benv(?:config)?:"$|%env\((?:\w+:)*$"#)
        .is_match(before)
    {
        if is_assigned(after) { LIKELY_SET } else { LIKELY_READ }
    } else {
        in_literal(before, after)
    }
}

/// A placeholder that a framework or a shell fills in, or an assignment for a command.
fn in_string(before: &str, after: &str) -> Option<Reading> {
    match before.ends_with("${") {
        true => LIKELY_READ,
        false => LIKELY_SET.filter(|_| before.ends_with(['"', '\'']) && after.starts_with('=')),
    }
}

/// The ways of shells, which files of settings have taken over.
fn in_script(before: &str, after: &str) -> Option<Reading> {
    let line = before.rsplit('\n').next().unwrap_or_default();
    if pattern!(r"\$(?:\{[!#]?|\()?$").is_match(line) || (line.ends_with('%') && after.starts_with('%')) {
        READ
    } else if pattern!(r#"^\s*(?i:ENV|ARG|export|unset|setx?|setenv)\s+$|\s(?:-e|--env|--build-arg)[\s=]+["']?$"#)
        .is_match(line)
        || (pattern!(r#"(?:^|[\s"';]|Environment=)$"#).is_match(line) && after.starts_with('='))
    {
        SET
    } else {
        LIKELY_SET.filter(|_| line.trim().is_empty() && pattern!(r"^[ \t]*[?:+]?=").is_match(after))
    }
}

/// The keys of the settings that a variable overrides: `server.port` for `SERVER_PORT` in Spring, and `Redis:Host`
/// for `Redis__Host` in .NET.
pub fn setting_keys(variable: &str) -> Vec<String> {
    match (variable.contains("__"), variable.contains('_')) {
        (true, _) => vec![variable.replace("__", ":")],
        (_, true) => vec![variable.to_lowercase().replace('_', ".")],
        _ => Vec::new(),
    }
}

/// If a class fills its fields from the environment, what it puts before their names. `classes` are the texts of the
/// class and then of its bases.
pub fn settings_prefix(classes: &[String]) -> Option<String> {
    let prefix = |text: &String| Some(pattern!(r#"env_prefix["']?\s*[=:]\s*["'](\w*)"#).captures(text)?[1].to_owned());
    let is_settings = classes.iter().any(|text| pattern!(r"class\s+\w+\([^)]*\bBaseSettings\b").is_match(text));
    is_settings.then(|| classes.iter().find_map(prefix).unwrap_or_default())
}
