//! Sharing, turns, cancellation and deadlines, against a provider whose work lasts until the test ends it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use serde_json::{Value, json};
use snapdex_query::{Context, Format, tools};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

use super::*;

const TURNS: usize = 2;
const HOUR: Duration = Duration::from_secs(3600);

/// Work that has begun. Dropping it ends it.
struct Begun {
    stop: Stop,
    end: mpsc::Sender<&'static str>,
}

impl Begun {
    fn answer(self, text: &'static str) {
        self.end.send(text).unwrap();
    }
}

struct Held {
    edits: AtomicU64,
    begun: UnboundedSender<Begun>,
}

impl Provider for Held {
    fn answer(
        &self,
        stop: Stop,
        ask: &dyn Fn(&Context) -> Result<Reply, ProviderError>,
    ) -> Result<Reply, ProviderError> {
        // The tool itself has nothing to read, so it is stopped at once.
        let mut context = Context::new(Default::default(), self.evidence()?);
        context.stop = Stop::after(Duration::ZERO);
        assert!(ask(&context).is_err());
        let (end, ended) = mpsc::channel();
        self.begun.send(Begun { stop, end }).map_err(|_| "the test is over")?;
        Ok(Reply { text: ended.recv()?.to_owned(), aside: String::new(), format: Format::Text, failed_check: false })
    }

    fn evidence(&self) -> Result<Evidence, ProviderError> {
        Ok(Evidence { edits_digest: self.edits.load(Ordering::SeqCst), ..Evidence::default() })
    }

    fn manifests(&self) -> Result<Vec<String>, ProviderError> {
        Ok(Vec::new())
    }
}

struct Scene {
    provider: Arc<Held>,
    calls: Arc<Calls>,
    begun: UnboundedReceiver<Begun>,
}

type Asked = JoinHandle<Result<String, Failure>>;

impl Scene {
    fn new(time_limit: Duration) -> Self {
        let (sender, begun) = unbounded_channel();
        let provider = Arc::new(Held { edits: AtomicU64::new(0), begun: sender });
        let calls = Calls { runs: Runs::new(TURNS), ..Calls::new(provider.clone(), time_limit) };
        Self { provider, calls: Arc::new(calls), begun }
    }

    fn ask(&self, name: &str, arguments: Value) -> Asked {
        let (calls, tool) = (Arc::clone(&self.calls), tools().iter().find(|tool| tool.name == name).unwrap());
        let arguments = serde_json::from_value(arguments).unwrap();
        tokio::spawn(async move { Ok(calls.answer(tool, arguments).await?.text) })
    }

    async fn next(&mut self) -> Begun {
        self.begun.recv().await.unwrap()
    }

    /// Returns once just so many heavy calls wait for a run.
    async fn settle(&self, count: usize) {
        while self.calls.runs.waiters() != count {
            tokio::task::yield_now().await;
        }
    }

    fn edit(&self, digest: u64) {
        self.provider.edits.store(digest, Ordering::SeqCst);
    }

    /// Takes every turn of `health` for the whole tree.
    async fn fill(&mut self) -> Vec<(Asked, Begun)> {
        let mut running = Vec::new();
        for limit in 1..=TURNS {
            running.push((self.ask("health", json!({"limit": limit})), self.next().await));
        }
        running
    }
}

async fn text(asked: Asked) -> String {
    asked.await.unwrap().unwrap()
}

#[tokio::test]
async fn equal_calls_share_one_run_which_lasts_until_the_last_of_them_leaves() {
    let mut scene = Scene::new(HOUR);
    let (first, work) = (scene.ask("health", json!({"check": "hubs", "limit": 3})), scene.next().await);
    let others = Vec::from_iter((0..127).map(|_| scene.ask("health", json!({"limit": 3, "check": "hubs"}))));
    scene.settle(128).await;
    first.abort();
    scene.settle(127).await;
    assert!(work.stop.check().is_ok());
    work.answer("shared");
    for other in others {
        assert_eq!(text(other).await, "shared");
    }
    assert!(scene.begun.is_empty());

    let (alone, work) = (scene.ask("health", json!({"check": "hubs", "limit": 3})), scene.next().await);
    alone.abort();
    assert!(alone.await.is_err() && work.stop.check().is_err());
}

#[tokio::test]
async fn other_calls_wait_their_turn_while_light_and_narrow_ones_pass() {
    let mut scene = Scene::new(HOUR);
    let mut running = scene.fill().await;
    let [cancelled, waiting] = ["dead", "hubs"].map(|check| scene.ask("health", json!({"check": check})));
    scene.settle(TURNS + 2).await;
    for (tool, arguments) in
        [("read", json!({"target": "a"})), ("health", json!({"path": "a"})), ("overview", json!({}))]
    {
        let passing = scene.ask(tool, arguments);
        scene.next().await.answer(tool);
        assert_eq!(text(passing).await, tool);
    }
    assert!(scene.ask("health", json!({"check": "luck"})).await.unwrap().is_err());
    cancelled.abort();
    scene.settle(TURNS + 1).await;
    assert!(scene.begun.is_empty());
    running.remove(0).1.answer("done");
    scene.next().await.answer("in turn");
    assert_eq!(text(waiting).await, "in turn");
    assert!(scene.begun.is_empty());
}

#[tokio::test]
async fn a_call_gets_no_answer_from_before_an_edit() {
    let mut scene = Scene::new(HOUR);
    let (before, old) = (scene.ask("health", json!({})), scene.next().await);
    scene.edit(1);
    let after = scene.ask("health", json!({}));
    scene.next().await.answer("new");
    old.answer("old");
    assert_eq!([text(before).await, text(after).await], ["old", "new"]);

    // A run that was queued in one state begins in another, and then that edit is undone.
    let running = scene.fill().await;
    let queued = scene.ask("health", json!({}));
    scene.settle(TURNS + 1).await;
    scene.edit(2);
    drop(running);
    let edited = scene.next().await;
    scene.settle(1).await;
    scene.edit(1);
    let undone = scene.ask("health", json!({}));
    scene.settle(2).await;
    edited.answer("edited");
    scene.next().await.answer("undone");
    assert_eq!([text(queued).await, text(undone).await], ["edited", "undone"]);
}

#[tokio::test]
async fn calls_that_read_the_checkout_share_only_a_run_that_has_not_begun() {
    let mut scene = Scene::new(HOUR);
    let mut running = Vec::new();
    for _ in 0..TURNS {
        running.push((scene.ask("review", json!({})), scene.next().await));
    }
    let later = [scene.ask("review", json!({})), scene.ask("review", json!({}))];
    scene.settle(TURNS + 2).await;
    drop(running);
    scene.next().await.answer("later");
    for call in later {
        assert_eq!(text(call).await, "later");
    }
}

#[tokio::test]
async fn a_deadline_holds_for_running_and_waiting_calls_even_if_the_work_goes_on() {
    let mut scene = Scene::new(Duration::from_secs(2));
    let running = scene.fill().await;
    let waited = scene.ask("health", json!({})).await.unwrap();
    assert!(
        matches!(&waited, Err(Failure::Explained(why)) if why.contains("behind other `health` calls")),
        "{waited:?}"
    );
    for (call, work) in running {
        assert_eq!(call.await.unwrap(), Err(snapdex_analysis::Error::TimedOut.into()));
        assert!(work.stop.check().is_err());
    }
    assert!(scene.begun.is_empty());
}
