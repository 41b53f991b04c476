//! The rules of usage: each model call counts once, whether it failed or not.

use std::collections::HashMap;

use crate::fact::{Fact, Placing, Step, Usage, delegates};
use crate::header::Seed;
use crate::pile::Pile;
use crate::surface::{Surface, ToolResult};

const HEAVIEST_RESULTS: usize = 100;

/// A model, and who serves it. Both are empty where the log does not say.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Route {
    pub provider: String,
    pub model: String,
}

/// What a model call gave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    /// An assistant message.
    Answer,
    /// No message: it failed, was cut off, or is still running.
    Attempt,
    /// The summary of a compaction.
    Summary,
}

/// One model call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    /// The position of the last event that speaks of it.
    pub seq: u64,
    /// What it gave.
    pub kind: CallKind,
    /// Its turn and step. A summary has step 0.
    pub step: (u64, u64),
    /// An index into [`Ledger::routes`].
    pub route: usize,
    /// `None` if the provider reported none.
    pub usage: Option<Usage>,
}

/// How the context was made smaller.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CompactionKind {
    /// By a summary of `written` tokens, which was allowed `cap`.
    #[expect(missing_docs, reason = "the variant names them")]
    Summary { written: Option<u64>, cap: Option<u64> },
    /// By cutting a tool result.
    Prune,
    /// Not at all, for this reason.
    Failed(String),
}

/// One compaction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Compaction {
    /// Its position in the log.
    pub seq: u64,
    /// The turn in or after which it ran.
    pub turn: u64,
    /// How it went.
    pub kind: CompactionKind,
    /// DSH's estimate of the tokens that it replaced.
    pub replaced: Option<u64>,
}

/// What a log cost.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// The number of events copied from a parent.
    pub inherited: u64,
    /// Every call, the inherited ones too.
    pub calls: Pile<Call>,
    /// The routes of the calls.
    pub routes: Vec<Route>,
    /// The session's own compactions.
    pub compactions: Vec<Compaction>,
    /// The results that weighed most on the session's own calls.
    pub results: Vec<ToolResult>,
    /// The session's own requests for titles and searches, whose usage DSH does not record.
    pub side_calls: usize,
    /// The ids that the session's own events give to its subagents. Before format 4, only a workflow does.
    pub subagents: Vec<String>,
    /// The session's own tool calls that ran a subagent.
    pub delegations: usize,
    /// The last context window that the log gives.
    pub context_window: Option<u64>,
    /// The last title.
    pub title: Option<String>,
}

/// A ledger in the making.
#[derive(Default)]
pub struct Book {
    ledger: Ledger,
    surface: Surface,
    route_numbers: HashMap<Route, usize>,
    route: Route,
    turn: u64,
    /// The call whose chunks are arriving, and whether its last one has.
    streaming: Option<(Call, bool)>,
    tools: HashMap<String, String>,
    side_calls: Vec<u64>,
    subagents: Vec<(u64, String)>,
    delegations: Vec<u64>,
    seed_end: Option<u64>,
}

impl Book {
    fn call(&mut self, seq: u64, kind: CallKind, step: Step, route: Option<&Route>, usage: Option<Usage>) -> Call {
        let route = route.unwrap_or(&self.route);
        let number = self.route_numbers.get(route).copied().unwrap_or_else(|| {
            self.route_numbers.insert(route.clone(), self.ledger.routes.len());
            self.ledger.routes.push(route.clone());
            self.ledger.routes.len() - 1
        });
        Call { seq, kind, step, route: number, usage }
    }

    fn enter(&mut self, call: Call) {
        self.end_stream();
        self.surface.requests += u32::from(call.kind != CallKind::Summary);
        self.ledger.calls.push(call);
    }

    /// Chunks that no message took up were an attempt.
    fn end_stream(&mut self) {
        if let Some((call, _)) = self.streaming.take() {
            self.enter(call);
        }
    }

    fn compaction(&mut self, seq: u64, kind: CompactionKind, replaced: Option<u64>) {
        self.end_stream();
        self.ledger.compactions.push(Compaction { seq, turn: self.turn, kind, replaced });
    }

    pub fn add(&mut self, seq: u64, fact: Fact) {
        match fact {
            Fact::Chunk { step, usage, last } => match &mut self.streaming {
                Some((call, ended @ false)) if call.step == step => {
                    (call.seq, call.usage, *ended) = (seq, usage.or(call.usage), last);
                }
                _ => {
                    self.end_stream();
                    self.streaming = Some((self.call(seq, CallKind::Attempt, step, None, usage), last));
                }
            },
            Fact::Answer { step, usage, route } => {
                let streamed = self.streaming.take_if(|(call, _)| call.step == step).and_then(|(call, _)| call.usage);
                let call = self.call(seq, CallKind::Answer, step, route.as_ref(), usage.or(streamed));
                self.enter(call);
                self.surface.add_message(seq, Placing::Append);
            }
            Fact::Attempt { step, usage } => {
                let call = self.call(seq, CallKind::Attempt, step, None, usage);
                self.enter(call);
            }
            Fact::Summary { usage, route, cap, replaced } => {
                let call = self.call(seq, CallKind::Summary, (self.turn, 0), route.as_ref(), usage);
                self.enter(call);
                self.compaction(seq, CompactionKind::Summary { written: usage.map(|it| it.output), cap }, replaced);
            }
            Fact::Prune { replaced } => self.compaction(seq, CompactionKind::Prune, replaced),
            Fact::SummaryFailed(reason) => self.compaction(seq, CompactionKind::Failed(reason), None),
            Fact::Boundary => self.end_stream(),
            Fact::Turn(turn) => self.turn = turn,
            Fact::Route { route, window } => {
                self.route = route;
                self.ledger.context_window = window.or(self.ledger.context_window);
            }
            Fact::Message(placing) => self.surface.add_message(seq, placing),
            Fact::ToolCall { id, name } => drop(self.tools.insert(id, name)),
            Fact::ToolResult { id, bytes, placing, failed } => {
                let name = self.tools.remove(&id).unwrap_or_default();
                self.delegations.extend((!failed && delegates(name.as_bytes())).then_some(seq));
                self.surface.add_result(seq, &name, &id, bytes, placing);
            }
            Fact::Delegation => self.delegations.push(seq),
            Fact::Subagent(id) => self.subagents.push((seq, id)),
            Fact::SideCall => self.side_calls.push(seq),
            Fact::SeedEnd => self.seed_end = Some(seq),
            Fact::Title(title) => self.ledger.title = Some(title),
        }
    }

    /// Closes the book of a log with `rows` lines of events.
    pub fn close(mut self, seed: Seed, rows: u64) -> Ledger {
        self.end_stream();
        let mut ledger = self.ledger;
        let inherited = match seed {
            Seed::Length(length) => length,
            // A log that ends before its marker holds nothing of its own yet.
            Seed::Marked => self.seed_end.unwrap_or(rows),
        };
        let requests =
            ledger.calls.items().map(|call| u32::from(call.seq < inherited && call.kind != CallKind::Summary)).sum();
        ledger.results = self.surface.heaviest(requests, HEAVIEST_RESULTS);
        ledger.compactions.retain(|compaction| compaction.seq >= inherited);
        let own = |seqs: Vec<u64>| seqs.iter().filter(|&&seq| seq >= inherited).count();
        (ledger.side_calls, ledger.delegations) = (own(self.side_calls), own(self.delegations));
        ledger.subagents =
            self.subagents.into_iter().filter_map(|(seq, id)| (seq >= inherited).then_some(id)).collect();
        ledger.inherited = inherited;
        ledger
    }
}
