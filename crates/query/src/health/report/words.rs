//! What the page's figures and lists mean, for a reader who has not seen the manual.

use snapdex_model::Measure;

use crate::health::Check;

/// The checks in the page's order, each with its name and what it lists.
pub(super) const SECTIONS: [(Check, &str, &str); 10] = [
    (Check::Boundaries, "boundaries", "Uses of code that a rule in snapdex.toml forbids."),
    (
        Check::Cycles,
        "cycles",
        "Groups of files that import one another in a circle, so that none can be understood or tested alone.",
    ),
    (
        Check::Dead,
        "dead",
        "Definitions that nothing is known to use. The confidence says how sure that is: check before you delete.",
    ),
    (
        Check::Duplicates,
        "duplicates",
        "Functions that are nearly the same but for their names and values, so that a fix to one may be due in the others.",
    ),
    (Check::Untested, "untested", "Functions that several others use, and that no test is known to reach."),
    (
        Check::Hotspots,
        "hotspots",
        "Files that are both complex and often changed, where a mistake is likeliest. The score is commits times complexity.",
    ),
    (Check::Hubs, "hubs", "The functions and types with the most users and uses. A change to one reaches far."),
    (
        Check::Coupling,
        "coupling",
        "Folders that are hard to change. Instability runs from 0, where others only use the folder, to 1, where it only uses others. Abstractness is the share of its types that are interfaces. The distance is 0 when the two add up to 1.",
    ),
    (Check::Docs, "docs", "Paths and links in the documentation that lead to no file."),
    (
        Check::Diagnostics,
        "diagnostics",
        "Syntax errors and compilers' messages. A syntax error may be valid code that the parser does not know.",
    ),
];

/// What a figure counts.
pub(super) fn meaning(measure: Measure) -> &'static str {
    match measure {
        Measure::Complexity => "ways through the function with the most branches",
        Measure::FunctionLines => "lines in the longest function",
        Measure::FileLines => "lines in the longest file",
        Measure::Cycles => "files that import one another in a circle",
        Measure::Boundaries => "uses that break a rule in snapdex.toml",
        Measure::Dead => "private definitions that nothing uses",
        Measure::Duplicates => "functions that copy another",
        Measure::Untested => "shared functions that no test reaches",
        Measure::Docs => "paths in the docs that lead nowhere",
        Measure::Diagnostics => "syntax errors and compilers' errors",
    }
}
