//! What decides the exit code.

/// How a command that met no error ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success,
    /// What `verify` or a gate looked at did not pass.
    FailedCheck,
}
