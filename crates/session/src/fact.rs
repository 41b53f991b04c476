//! What one line says about cost.

use crate::json::Json;
use crate::ledger::Route;

/// The tokens of one model call. `input` leaves out those read from or written to the cache.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of DSH's own usage record")]
pub struct Usage {
    pub input: u64,
    pub output: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    /// Part of `output`.
    pub reasoning: u64,
}

/// A turn, and a step of it.
pub type Step = (u64, u64);

/// How a message enters the model's context.
#[derive(Clone, Copy)]
pub enum Placing {
    Append,
    /// In place of those from one `seq` to another, in the context's own order.
    Replace(u64, u64),
}

pub enum Fact {
    /// A chunk of a call in formats 0 and 1.
    Chunk {
        step: Step,
        usage: Option<Usage>,
        last: bool,
    },
    Answer {
        step: Step,
        usage: Option<Usage>,
        route: Option<Route>,
    },
    /// A call that gave no message, from format 2 on.
    Attempt {
        step: Step,
        usage: Option<Usage>,
    },
    /// Whatever call was streaming is over.
    Boundary,
    Turn(u64),
    Route {
        route: Route,
        window: Option<u64>,
    },
    Message(Placing),
    ToolCall {
        id: String,
        name: String,
    },
    ToolResult {
        id: String,
        bytes: u64,
        placing: Placing,
        failed: bool,
    },
    /// A program's call of a tool that ran a subagent.
    Delegation,
    /// The id of a subagent.
    Subagent(String),
    Summary {
        usage: Option<Usage>,
        route: Option<Route>,
        cap: Option<u64>,
        replaced: Option<u64>,
    },
    Prune {
        replaced: Option<u64>,
    },
    SummaryFailed(String),
    /// A request whose usage DSH does not record.
    SideCall,
    SeedEnd,
    Title(String),
}

/// A line that is an event.
pub struct Row {
    /// Whether it only repeats, piece by piece, a message that follows it.
    pub is_delta: bool,
    pub seq: Option<u64>,
    /// The number of events that it stands for. A packed row is counted only if its log has no `seq`.
    pub span: u64,
    pub fact: Option<Fact>,
}

/// Whether each call of this tool that succeeds has run a subagent.
pub fn delegates(tool: &[u8]) -> bool {
    matches!(tool, b"subagent" | b"spawn_teammate" | b"ralph") || tool.starts_with(b"subagent_")
}

fn is_error(holder: Json) -> bool {
    holder.get("isError").is_some_and(Json::is_true)
}

fn count(value: Option<Json>) -> Option<u64> {
    value?.count()
}

fn usage(value: Option<Json>) -> Option<Usage> {
    let names = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens", "reasoningTokens"];
    let counts = value?.pick(names).map(count);
    let [input, output, cache_read, cache_write, reasoning] = counts.map(Option::unwrap_or_default);
    counts.iter().any(Option::is_some).then_some(Usage { input, output, cache_read, cache_write, reasoning })
}

fn route([provider, model]: [Option<Json>; 2]) -> Option<Route> {
    Some(Route { provider: provider.and_then(Json::text).unwrap_or_default(), model: model?.text()? })
}

fn step(data: Json) -> Step {
    data.pick(["turn", "step"]).map(|value| count(value).unwrap_or(0)).into()
}

/// The last usage that a stored stream reports. Earlier ones are running totals.
fn streamed_usage(data: Json) -> Option<Usage> {
    data.get("stream")?.items().filter_map(|record| usage(record.get("chunk")?.get("usage"))).last()
}

fn placing(line: &[u8]) -> Placing {
    let replacement = || {
        let [start, end, start_seq, end_seq] =
            Json::new(line).get("surfaceOp")?.pick(["start", "end", "startSeq", "endSeq"]);
        Some(Placing::Replace(count(start.or(start_seq))?, count(end.or(end_seq))?))
    };
    if line.ends_with(br#","surfaceOp":"append"}"#) { None } else { replacement() }.unwrap_or(Placing::Append)
}

fn chunk(data: Json) -> Option<Fact> {
    let chunk = data.get("chunk")?;
    let (usage, last) = match chunk.get("type")?.raw()? {
        b"usage" => (usage(chunk.get("usage")), false),
        b"finish" => (None, true),
        b"block-start" => (None, false),
        _ => return None,
    };
    Some(Fact::Chunk { step: step(data), usage, last })
}

fn answer(data: Json) -> Fact {
    let [message, reported] = data.pick(["message", "usage"]);
    let route = message.and_then(|message| route(message.get("source")?.pick(["provider", "model"])));
    Fact::Answer { step: step(data), usage: usage(reported).or_else(|| streamed_usage(data)), route }
}

fn tool_result(data: Json, placing: Placing) -> Option<Fact> {
    // The earliest logs have the members of a message in the event's data.
    let message = data.get("message").unwrap_or(data);
    let [source, content] = message.pick(["source", "content"]);
    // Before format 4, one block wraps the content.
    let wrapper = content?.items().next().filter(|block| block.get("type").and_then(Json::raw) == Some(b"tool-result"));
    let id = source.and_then(|source| source.get("callId")).or_else(|| wrapper.unwrap_or(message).get("toolCallId"));
    let id = id.or_else(|| data.get("callId"));
    let bytes = wrapper.map_or(content, |wrapper| wrapper.get("content"))?.length()? as u64;
    // A refusal is short, and the flag stands behind the content.
    let failed = bytes < 4096 && is_error(wrapper.unwrap_or(message));
    Some(Fact::ToolResult { id: id.and_then(Json::text).unwrap_or_default(), bytes, placing, failed })
}

fn fact(kind: &[u8], data: Json, line: &[u8]) -> Option<Fact> {
    let text = |name| data.get(name)?.text();
    let number = |name| count(data.get(name));
    let own_route = || route(data.pick(["provider", "model"]));
    Some(match kind {
        b"assistant/chunk" => chunk(data)?,
        // A rewritten answer is no second call.
        b"assistant/message" if matches!(placing(line), Placing::Append) => answer(data),
        b"assistant/message" | b"user/message" | b"steering/message" | b"system/message" | b"developer/message" => {
            Fact::Message(placing(line))
        }
        b"assistant/attempt" => Fact::Attempt { step: step(data), usage: streamed_usage(data) },
        b"llm/retry" | b"step/end" => Fact::Boundary,
        b"turn/start" => Fact::Turn(number("turn")?),
        b"request/header" => {
            Fact::Route { route: route(data.get("header")?.get("config")?.pick(["provider", "model"]))?, window: None }
        }
        b"request/context" => Fact::Route { route: own_route()?, window: number("contextWindow") },
        b"tool/call" => Fact::ToolCall { id: text("callId")?, name: text("name")? },
        b"tool/result" => tool_result(data, placing(line))?,
        b"tool/code-dispatch" | b"tool/ptc-dispatch" if delegates(data.get("name")?.raw()?) && !is_error(data) => {
            Fact::Delegation
        }
        b"subagent/catalog" | b"tool-workflow/agent-start" => Fact::Subagent(text("childId")?),
        b"compaction/summary" => Fact::Summary {
            usage: usage(data.get("usage")),
            route: own_route(),
            cap: number("maxTokens"),
            replaced: number("shadowedTokenCount"),
        },
        b"compaction/prune" => Fact::Prune { replaced: number("shadowedTokenCount") },
        b"compaction/end" => Fact::SummaryFailed(text("error")?),
        b"session/end-seed" if data.get("inherited")?.is_true() => Fact::SeedEnd,
        b"session/title" => Fact::Title(text("title")?),
        _ if kind.ends_with(b"-llm-request") => Fact::SideCall,
        _ => return None,
    })
}

/// Reads a trimmed line; `None` if it is no event.
pub fn read_row(line: &[u8]) -> Option<Row> {
    let event = Json::new(line);
    let kind = event.get("type").filter(|_| line.ends_with(b"}"))?.raw()?;
    if matches!(kind, b"text-chunks" | b"reasoning-chunks" | b"tool-call-chunks") {
        let parts = || event.get("data")?.members().find(|(name, _)| matches!(*name, b"texts" | b"args"));
        let span = if event.get("seq0").is_some() { 1 } else { parts().map_or(1, |(_, parts)| parts.items().count()) };
        return Some(Row { is_delta: true, seq: None, span: span as u64, fact: None });
    }
    let [seq, data] = event.pick(["seq", "data"]);
    let fact = data.and_then(|data| fact(kind, data, line));
    Some(Row { is_delta: kind == b"assistant/chunk", seq: count(seq), span: 1, fact })
}
