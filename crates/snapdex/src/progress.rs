//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use snapdex_index::Progress;

/// Goes away when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::no_length())
    }

    /// A bar for a transfer, as a function of the bytes that are done and their total.
    pub fn of_bytes(phase: &'static str) -> impl Fn(u64, u64) {
        let bar = Self::new();
        bar.show(phase, "{msg:9} {bar:32} {bytes}/{total_bytes}, {eta} left");
        move |done, total| bar.set_bytes(done, total)
    }

    fn set_bytes(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    fn show(&self, phase: &'static str, template: &str) {
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.reset();
        self.0.set_message(phase);
    }
}

impl Progress for Bar {
    fn begin(&self, phase: &'static str, steps: usize) {
        let template =
            if steps == 0 { "{msg}…" } else { "{msg:9} {bar:32} {human_pos}/{human_len} files, {eta} left" };
        self.0.set_length(steps as u64);
        self.show(phase, template);
    }

    fn advance(&self) {
        self.0.inc(1);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
