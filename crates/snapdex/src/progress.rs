//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use snapdex_index::Progress;

/// Goes away when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::no_length())
    }
}

impl Progress for Bar {
    fn begin(&self, phase: &'static str, steps: usize) {
        let template =
            if steps == 0 { "{msg}…" } else { "{msg:9} {bar:32} {human_pos}/{human_len} files, {eta} left" };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.reset();
        self.0.set_length(steps as u64);
        self.0.set_message(phase);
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
