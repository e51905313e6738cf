//! Prints figures as the rows of a Markdown table, each as soon as it is known.

use std::fmt::Display;
use std::time::Duration;

pub fn heading(title: &str) {
    println!();
    row(title, "Snapdex", "Baseline", "Ratio");
    row("---", "---", "---", "---");
}

pub fn row(label: &str, figure: impl Display, baseline: impl Display, ratio: impl Display) {
    let label = capitalised(label);
    println!("| {label:<38} | {figure:>11} | {baseline:<34} | {ratio:>7} |");
}

pub fn capitalised(label: &str) -> String {
    let mut label = label.to_owned();
    label.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    label
}

pub fn times(label: &str, ours: Duration, baseline_name: &str, baseline: Duration) {
    row(label, time(ours), format!("{} {baseline_name}", time(baseline)), ratio(ours.div_duration_f64(baseline)));
}

pub fn sizes(label: &str, ours: u64, baseline_name: &str, baseline: u64) {
    row(label, size(ours), format!("{} {baseline_name}", size(baseline)), ratio(ours as f64 / baseline as f64));
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds >= 1.0 => format!("{seconds:.2} s"),
        seconds if seconds >= 0.01 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.2} ms", seconds * 1e3),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes as f64 / 1024.0 {
        kibibytes if kibibytes < 1024.0 => format!("{kibibytes:.0} KiB"),
        kibibytes => format!("{:.1} MiB", kibibytes / 1024.0),
    }
}

fn ratio(ratio: f64) -> String {
    match 1.0 / ratio {
        inverse @ 5.0..100.0 => format!("1/{inverse:.1}"),
        inverse @ 100.0..f64::INFINITY => format!("1/{inverse:.0}"),
        _ => format!("{ratio:.2}"),
    }
}
