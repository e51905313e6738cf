//! When a failed request is sent again.

use std::time::{Duration, SystemTime};

use ureq::http::StatusCode;
use ureq::http::response::Parts;

const FIRST_BACKOFF: Duration = Duration::from_millis(200);

/// How long to keep trying.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub silence: Duration,
    pub retries: u32,
    /// Takes the place of `retries` when the server says that a quota is used up.
    pub retries_over_quota: u32,
    /// A server that asks for a longer wait has failed.
    pub longest_wait: Duration,
}

/// Someone waits for a query, and lexical ranking can answer it.
pub(crate) const FOR_QUERIES: Patience = Patience {
    silence: Duration::from_secs(10),
    retries: 1,
    retries_over_quota: 1,
    longest_wait: Duration::from_secs(2),
};
/// Quotas are counted by the minute, so the waits for one add up to more than that.
pub(crate) const FOR_INDEXING: Patience = Patience {
    silence: Duration::from_secs(300),
    retries: 5,
    retries_over_quota: 9,
    longest_wait: Duration::from_secs(300),
};
pub(crate) const FOR_DOWNLOADS: Patience =
    Patience { silence: Duration::from_secs(60), longest_wait: Duration::from_secs(60), ..FOR_INDEXING };

/// One attempt that failed.
pub(crate) struct Failure {
    problem: String,
    outlook: Outlook,
    retry_after: Option<Duration>,
}

/// Whether another attempt may fare better.
#[derive(Clone, Copy)]
pub(crate) enum Outlook {
    Lasting,
    Passing,
    OverQuota,
}

impl Failure {
    pub fn new(problem: String, outlook: Outlook) -> Self {
        Self { problem, outlook, retry_after: None }
    }

    /// That of an answer with an error's status.
    pub fn of_answer(problem: String, head: &Parts) -> Self {
        let outlook = match head.status.as_u16() {
            _ if head.status == StatusCode::TOO_MANY_REQUESTS => Outlook::OverQuota,
            408 | 500 | 502..=504 => Outlook::Passing,
            _ => Outlook::Lasting,
        };
        let retry_after = head.headers.get("retry-after").and_then(|value| parse_retry_after(value.to_str().ok()?));
        Self { problem, outlook, retry_after }
    }
}

impl Patience {
    /// What `attempt` gives once it works, or else its last problem.
    pub fn persist<T>(&self, mut attempt: impl FnMut() -> Result<T, Failure>) -> Result<T, String> {
        let mut retries = 0;
        loop {
            let failure = match attempt() {
                Ok(value) => return Ok(value),
                Err(failure) => failure,
            };
            let wait = self.wait(retries, &failure)?;
            tracing::warn!("trying again in {wait:?}: {}", failure.problem);
            std::thread::sleep(wait);
            retries += 1;
        }
    }

    fn wait(&self, retries: u32, Failure { problem, outlook, retry_after }: &Failure) -> Result<Duration, String> {
        let allowed = match outlook {
            Outlook::Lasting => 0,
            Outlook::Passing => self.retries,
            Outlook::OverQuota => self.retries_over_quota,
        };
        match retry_after.unwrap_or(FIRST_BACKOFF * 2u32.pow(retries)) {
            _ if retries >= allowed => Err(problem.clone()),
            wait if wait > self.longest_wait => Err(format!("{problem}, and asks for a wait of {} s", wait.as_secs())),
            wait => Ok(wait),
        }
    }
}

/// The header holds seconds or a date.
fn parse_retry_after(value: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let seconds = value.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| httpdate::parse_http_date(value).ok().map(until))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quota_is_waited_for_over_a_minute() {
        let seconds = |patience: Patience, outlook| {
            let failure = Failure::new(String::new(), outlook);
            (0..).map_while(|retries| patience.wait(retries, &failure).ok()).sum::<Duration>().as_secs()
        };
        for patience in [FOR_INDEXING, FOR_DOWNLOADS] {
            let outlooks = [Outlook::Lasting, Outlook::Passing, Outlook::OverQuota];
            assert_eq!(outlooks.map(|outlook| seconds(patience, outlook)), [0, 6, 102]);
        }
        assert_eq!(seconds(FOR_QUERIES, Outlook::OverQuota), 0);
    }
}
