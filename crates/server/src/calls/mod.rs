//! Runs tool calls. A light one starts at once. A heavy one waits its turn, and shares the work of any that is the same.

mod shared;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rmcp::model::JsonObject;
use snapdex_query::{Caller, Definition, Evidence, Reply, Stop, Weight};

use self::shared::{Lane, Runs};
pub(crate) use self::workers::RESIDENTS;
use self::workers::Workers;
use crate::error::explain;
use crate::{Provider, ProviderError};

/// Why a call has no reply.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Failure {
    /// What to tell the agent.
    Explained(String),
    /// Its thread panicked, or could not be started.
    Lost,
}

impl<E: Into<ProviderError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Explained(explain(error.into().as_ref()))
    }
}

/// What a heavy call's work gave, and the evidence that it ran on if it got that far.
type Worked = (Result<Reply, Failure>, Option<Evidence>);

pub(crate) struct Calls {
    provider: Arc<dyn Provider>,
    time_limit: Duration,
    workers: Workers,
    runs: Runs<Option<Evidence>, Worked>,
}

impl Calls {
    pub fn new(provider: Arc<dyn Provider>, time_limit: Duration) -> Self {
        // A heavy call uses several cores itself.
        let turns = std::thread::available_parallelism().map_or(0, |cores| cores.get() / 2).clamp(2, 8);
        Self { provider, time_limit, workers: Workers::new(), runs: Runs::new(turns) }
    }

    /// Dropping the future cancels the call. Its time counts from now, waiting included.
    pub async fn answer(&self, tool: &'static Definition, arguments: JsonObject) -> Result<Reply, Failure> {
        if tool.weight != Weight::Light {
            return self.answer_in_turn(tool, arguments).await;
        }
        let guard = CancelOnDrop(Stop::after(self.time_limit));
        let (provider, stop) = (Arc::clone(&self.provider), guard.0.clone());
        let work = move || {
            let call = tool.prepare(arguments, Caller::Agent)?;
            Ok(provider.answer(stop, &|context| Ok(call.run(context)?))?)
        };
        self.workers.run(work).await.ok_or(Failure::Lost)?
    }

    async fn answer_in_turn(&self, tool: &'static Definition, arguments: JsonObject) -> Result<Reply, Failure> {
        let arrived = Instant::now();
        let time_left = || self.time_limit.saturating_sub(arrived.elapsed());
        // A mistake is told at once.
        tool.prepare(arguments.clone(), Caller::Agent)?;
        let evidence = match tool.weight {
            Weight::Heavy => {
                let found = tokio::time::timeout(time_left(), self.evidence()).await;
                Some(found.map_err(|_| snapdex_analysis::Error::TimedOut)??)
            }
            _ => None,
        };
        // A call about one file or folder costs less, so it does not queue behind those about everything.
        let lane = Lane { tool: tool.name, is_narrow: arguments.get("path").is_some_and(|path| !path.is_null()) };
        let question = serde_json::to_string(&BTreeMap::from_iter(&arguments))?;
        loop {
            let (provider, arguments) = (Arc::clone(&self.provider), arguments.clone());
            let run = self.runs.join(lane, &question, &evidence, evidence.is_some(), move |stop| {
                let seen = Mutex::new(None);
                let reply = tool.prepare(arguments, Caller::Agent).map_err(Failure::from).and_then(|call| {
                    Ok(provider.answer(stop, &|context| {
                        *seen.lock().unwrap_or_else(PoisonError::into_inner) = Some(context.evidence.clone());
                        Ok(call.run(context)?)
                    })?)
                });
                (reply, seen.into_inner().unwrap_or_else(PoisonError::into_inner))
            });
            let Ok(worked) = tokio::time::timeout(time_left(), run.outcome()).await else {
                return Err(out_of_time(
                    tool,
                    run.began().map(|began| began.saturating_duration_since(arrived)),
                    self.time_limit,
                ));
            };
            // Work that began before this call came may have missed an edit that the call must see.
            let (reply, seen) = worked.ok_or(Failure::Lost)?;
            if run.began() >= Some(arrived) || (seen.is_some() && seen == evidence) {
                return reply;
            }
        }
    }

    async fn evidence(&self) -> Result<Evidence, Failure> {
        let provider = Arc::clone(&self.provider);
        Ok(self.workers.run(move || provider.evidence()).await.ok_or(Failure::Lost)??)
    }
}

/// Narrowing a request is no remedy if it spent most of its time in the queue.
fn out_of_time(tool: &Definition, waited: Option<Duration>, limit: Duration) -> Failure {
    if waited.is_some_and(|waited| waited < limit / 2) {
        return snapdex_analysis::Error::TimedOut.into();
    }
    Failure::Explained(format!(
        "the request ran out of time behind other `{}` calls. Ask again later, or send fewer at once.",
        tool.name
    ))
}

/// Ends a call's work once nothing waits for it, whether it was cancelled or its connection closed.
struct CancelOnDrop(Stop);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
