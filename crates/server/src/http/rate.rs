//! Holds each caller to a number of requests a minute.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const MINUTE: Duration = Duration::from_secs(60);

/// Whose allowance a request draws on.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Account {
    Subject(String),
    Address(IpAddr),
}

/// A leaky bucket for each account, which holds a minute's requests.
pub(super) struct RateLimit {
    cost: Duration,
    /// When each bucket will have drained.
    drained: Mutex<HashMap<Account, Instant>>,
}

impl RateLimit {
    pub fn new(per_minute: NonZero<u32>) -> Self {
        Self { cost: MINUTE / per_minute.get(), drained: Mutex::default() }
    }

    /// Counts a request, or says how long its caller has to wait.
    pub fn take(&self, account: Account, now: Instant) -> Result<(), Duration> {
        let mut buckets = self.drained.lock().unwrap_or_else(PoisonError::into_inner);
        if buckets.len() == buckets.capacity() {
            buckets.retain(|_, drained| *drained > now);
        }
        let drained = buckets.entry(account).or_insert(now);
        let backlog = drained.saturating_duration_since(now) + self.cost;
        if backlog > MINUTE {
            return Err(backlog - MINUTE);
        }
        *drained = now + backlog;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_comes_back_evenly_and_idle_callers_are_forgotten() {
        let (limit, start) = (RateLimit::new(NonZero::new(2).unwrap()), Instant::now());
        let take = |name: &str, second| {
            let taken = limit.take(Account::Subject(name.to_owned()), start + Duration::from_secs(second));
            taken.map_err(|wait| wait.as_secs())
        };
        assert_eq!([take("a", 0), take("a", 0), take("a", 0), take("b", 0)], [Ok(()), Ok(()), Err(30), Ok(())]);
        assert_eq!([take("a", 20), take("a", 30), take("a", 30)], [Err(10), Ok(()), Err(30)]);
        assert_eq!([take("a", 900), take("a", 900), take("a", 900)], [Ok(()), Ok(()), Err(30)]);
        (20..1000).for_each(|minute| take(&minute.to_string(), minute * 60).unwrap());
        assert!(limit.drained.lock().unwrap().len() < 10);
    }
}
