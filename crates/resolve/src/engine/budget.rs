//! Bounds the work on one file, by steps and not by the clock, so that every machine gives the same edges.

/// How deep questions nest, which bounds the stack.
const MAX_DEPTH: u32 = 96;
/// What any file may spend, however short.
const FREE_STEPS: u32 = 1_000_000;
/// What each site adds to the file's allowance. A site takes about ten steps on average.
const STEPS_PER_SITE: u32 = 200;
/// The most that one site may take of it.
const MAX_SITE_STEPS: u32 = 100_000;

pub(super) struct Budget {
    depth: u32,
    site_steps: u32,
    spare_steps: u32,
    most_site_steps: u32,
    /// Whether a limit has kept something from the answer being worked out.
    pub is_cut: bool,
}

impl Budget {
    pub fn new() -> Self {
        Self { depth: 0, site_steps: 0, spare_steps: FREE_STEPS, most_site_steps: MAX_SITE_STEPS, is_cut: false }
    }

    /// Evidence from use has no natural end, so it gets few steps.
    pub fn for_presuming() -> Self {
        Self { spare_steps: FREE_STEPS / 100, most_site_steps: MAX_SITE_STEPS / 50, ..Self::new() }
    }

    /// A hub is searched once, for all files.
    pub fn for_hub() -> Self {
        Self { spare_steps: 10 * FREE_STEPS, most_site_steps: 10 * FREE_STEPS, ..Self::new() }
    }

    pub fn start_site(&mut self) {
        self.is_cut = false;
        self.renew();
    }

    pub fn renew(&mut self) {
        let all = self.spare_steps.saturating_add(self.site_steps + STEPS_PER_SITE);
        self.site_steps = all.min(self.most_site_steps);
        self.spare_steps = all - self.site_steps;
    }

    pub fn is_exhausted(&self) -> bool {
        self.depth >= MAX_DEPTH || self.site_steps == 0
    }

    /// Takes steps, and says whether the work that they stand for may be done.
    pub fn spend(&mut self, steps: usize) -> bool {
        let is_allowed = !self.is_exhausted();
        self.is_cut |= !is_allowed;
        self.site_steps = self.site_steps.saturating_sub(steps as u32);
        is_allowed
    }

    pub fn descend(&mut self) -> bool {
        let is_allowed = self.spend(1);
        self.depth += u32::from(is_allowed);
        is_allowed
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}
