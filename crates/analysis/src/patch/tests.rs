use fastrand::Rng;
use similar::TextDiff;

use super::*;
use crate::Stop;

const HEADERS: &str = "\
From 1234 Mon Sep 17 00:00:00 2001
Subject: [PATCH] Move things
---
 old.py | 2 +-

diff --git a/old name.py b/new.py
similarity index 90%
rename from old name.py
rename to new.py
--- a/old name.py\t
+++ b/new.py
@@ -1 +1 @@
--- a comment
+++ a comment
diff --git \"a/caf\\303\\251.png\" \"b/caf\\303\\251.png\"
new file mode 100644
index 0000000..1234567
Binary files /dev/null and \"b/caf\\303\\251.png\" differ
diff --git i/run me.sh w/run me.sh
old mode 100644
new mode 100755
diff --git src/gone.py src/gone.py
deleted file mode 100644
--- src/gone.py
+++ /dev/null
@@ -1 +0,0 @@
-x
\\ No newline at end of file
--- lib.c.orig\t2026-01-01 10:00:00
+++ lib.c\t2026-01-01 10:00:01
@@ -1,2 +1,2 @@ int main()

-a
+b
--\x20
2.39.0
";

fn apply(patch: &FilePatch, text: &str, direction: Direction) -> Result<Applied, Misfit> {
    patch.apply(text, direction, &Stop::default()).unwrap()
}

fn random_text(random: &mut Rng) -> String {
    let words = ["a", "b", "", "-- x", "++ y", "@@ -1 +1 @@", "é", "\\ z", "diff --git a/x b/x"];
    let lines = (0..random.usize(..14)).flat_map(|_| [random.choice(words).unwrap(), "\n"]);
    lines.collect::<String>() + ["", "", "end"][random.usize(..3)]
}

fn diff_of(old: &str, new: &str, context: usize) -> String {
    // The ranges that `similar` writes for a hunk can be wrong where it has slid a change, so they are counted here.
    let (mut diff, compared) = ("--- a/f\n+++ b/f\n".to_owned(), TextDiff::from_lines(old, new));
    let changes = Vec::from_iter(compared.iter_all_changes());
    let changed = Vec::from_iter((0..changes.len()).filter(|&at| changes[at].tag() != similar::ChangeTag::Equal));
    for near in changed.chunk_by(|above, below| below - above <= 2 * context + 1) {
        let (start, end) = (near[0].saturating_sub(context), changes.len().min(near[near.len() - 1] + context + 1));
        let [from, to] = [similar::ChangeTag::Insert, similar::ChangeTag::Delete].map(|other| {
            let [before, count] =
                [0..start, start..end].map(|part| changes[part].iter().filter(|it| it.tag() != other).count());
            format!("{},{count}", before + usize::from(count > 0))
        });
        diff += &format!("@@ -{from} +{to} @@\n");
        for change in &changes[start..end] {
            let ending = if change.missing_newline() { "\n\\ No newline at end of file\n" } else { "" };
            diff += &format!("{}{}{ending}", change.tag(), change.value());
        }
    }
    diff
}

#[test]
fn every_kind_of_header_names_its_file() {
    for text in [HEADERS.to_owned(), HEADERS.replace('\n', "\r\n")] {
        let files = read(&text).unwrap();
        let described = files.iter().map(|file| (file.old_path.as_deref(), file.new_path.as_deref(), file.hunks.len()));
        let expected = [
            (Some("old name.py"), Some("new.py"), 1),
            (None, Some("café.png"), 0),
            (Some("run me.sh"), Some("run me.sh"), 0),
            (Some("src/gone.py"), None, 1),
            (Some("lib.c"), Some("lib.c"), 1),
        ];
        assert_eq!(Vec::from_iter(described), expected);
        assert!(files[1].is_binary);
        assert_eq!(files[4].hunks[0].new.text, "\nb\n");
    }
}

#[test]
fn what_is_malformed_is_named_with_its_line() {
    for (text, expected) in [
        ("change.diff", "line 1: this is not a unified diff"),
        ("--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n-a\n+b\n", "line 5: the hunk's lines do not match"),
        ("--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n+c\n", "line 6: the hunk's lines do not match"),
        ("--- a/f\n+++ b/f\n@@ def f @@\n", "line 3: a hunk's header"),
        ("--- a/f\n+++ b/f\n", "line 2: no `@@` line"),
        ("@@ -1 +1 @@\n-a\n+b\n", "line 1: this hunk follows no file's name"),
        ("--- a/../f\n+++ b/../f\n@@ -1 +1 @@\n-a\n+b\n", "line 2: `../f` is not inside"),
        ("--- /tmp/f\n+++ /tmp/f\n@@ -1 +1 @@\n-a\n+b\n", "line 2: `/tmp/f` is not inside"),
        ("diff --cc f\n", "line 1: this is the combined diff"),
        (&"--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n".repeat(2), "line 10: `f` comes twice"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text}: {message}");
    }
    assert_eq!(read(" \n"), Ok(Vec::new()));
}

#[test]
fn hunks_are_found_nearby_and_across_masks() {
    let patch = &read("--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n key = 'abcdefghij'\n-a\n+b\n c\n").unwrap()[0];
    let applied = apply(patch, "new\nkey = 'REDACTEDXX'\na\nc\n", Direction::Forward).unwrap();
    assert_eq!((applied.moved_hunks, applied.has_secrets), (1, true));
    assert_eq!(apply(patch, "pin = 'REDACTEDXX'\na\nc\n", Direction::Forward), Err(Misfit { hunk: 1, line: 1 }));
}

#[test]
fn any_diff_leads_from_either_side_to_the_other() {
    for seed in 0..2_000 {
        let mut random = Rng::with_seed(seed);
        let (old, new) = (random_text(&mut random), random_text(&mut random));
        if old != new {
            let patch = &read(&diff_of(&old, &new, random.usize(..4))).unwrap()[0];
            assert_eq!(apply(patch, &old, Direction::Forward).unwrap().text, new, "seed {seed}");
            assert_eq!(apply(patch, &new, Direction::Backward).unwrap().text, old, "seed {seed}");
        }
    }
}

#[test]
fn a_garbled_diff_is_refused_or_stays_inside_the_repository() {
    let pieces = ["\n", "\r", "@@ ", "-", "+", "\\", "\"", "../", "/", "é", "4294967295", "0", ",", "\t", "REDACTED"];
    let (mut refused, mut accepted) = (0, 0);
    for seed in 0..std::env::var("FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap()) {
        let mut random = Rng::with_seed(seed);
        let old = random_text(&mut random);
        let mut text = if random.bool() { HEADERS.to_owned() } else { diff_of(&old, &random_text(&mut random), 1) };
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            text.replace_range(start..end, random.choice(pieces).unwrap());
        }
        let files = read(&text);
        *(if files.is_ok() { &mut accepted } else { &mut refused }) += 1;
        for file in files.unwrap_or_default() {
            for path in file.old_path.iter().chain(&file.new_path) {
                assert!(!path.starts_with('/') && path.split('/').all(|part| part != ".."), "seed {seed}: {path}");
            }
            for direction in [Direction::Forward, Direction::Backward] {
                assert!(apply(&file, &old, direction).map_or(0, |applied| applied.matched) <= old.len(), "seed {seed}");
            }
        }
    }
    assert!(refused > 0 && accepted > 0);
}
