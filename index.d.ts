/** The result of {@link Store.add}. */
export declare interface AddResult {
    /** In the order given. `sha256` is the `contentHash` of `text`. */
    stored: {
        docId: string;
        sha256: string;
    }[];
    /** The positions of the documents that were not kept, because they have a `failure`. */
    skipped: number[];
}

/** Citations sorted by whether their quotes hold. */
export declare interface Admission<C extends CandidateCitation = CandidateCitation> {
    admitted: (C & {
        anchor: Anchor;
    })[];
    rejected: (C & {
        anchor: Anchor;
    })[];
    /** The share of citations that were rejected. */
    phantomRate: number;
    summary: string;
}

/**
 * Sorts proposed citations into those whose quote is in the document that they name, and the rest. A document whose
 * `sha256` does not match its text rejects every citation on it. Both lists keep the order and fields of the input.
 */
export declare function admitCitations<C extends CandidateCitation>(citations: readonly C[], documents: readonly CitedDocument[], options?: Omit<AnchorOptions, 'sha256'>): Admission<C>;

/**
 * Finds who copied whom, and counts the independent origins. The result does not depend on the order of `documents`.
 * @throws `INVALID_ARGUMENT`, `DUPLICATE_ID` or `INPUT_TOO_LARGE`
 */
export declare function analyzeLineage(documents: readonly Document[], options?: LineageOptions): Lineage;

/** {@link analyzeLineage} off the event loop. It rejects with `ABORTED` when `options.signal` fires. */
export declare function analyzeLineageAsync(documents: readonly Document[], options?: AsyncLineageOptions): Promise<Lineage>;

/** Where a quote stands in a text. Offsets are UTF-16, end exclusive. */
export declare interface Anchor {
    /** True for `EXACT`, `NORMALIZED` and `FUZZY`. */
    ok: boolean;
    kind: AnchorKind;
    /** -1 when `FAILED`. */
    charStart: number;
    /** -1 when `FAILED`. */
    charEnd: number;
    /** The source's own words: `text.slice(charStart, charEnd)`. */
    matchedText: string;
    /** How alike quote and passage are, from 0 to 1. It plays no part in `ok`. */
    score: number;
    code: AnchorCode;
    /** The outcome in words. */
    reason: string;
    /** What an `ALTERED` quote changes, word by word. Empty for every other kind. */
    differences: Difference[];
    /** Every departure with its place, the admitted ones too. */
    edits: Edit[];
    /** Reasons to read the context of an admitted quote, such as a denial that it was lifted from. */
    warnings: string[];
    /** How many places in the text admit the quote as well as this one does; 0 unless `ok`. */
    occurrences: number;
}

/** Why a quote was admitted or refused. */
export declare type AnchorCode = 'OK' | 'ALTERED' | 'NOT_FOUND' | 'TOO_SHORT' | 'TOO_LONG' | 'SEARCH_LIMIT' | 'HASH_MISMATCH' | 'UNKNOWN_DOCUMENT';

/**
 * How a quote stands to a text.
 * - `EXACT`: a literal substring that cuts no word or number.
 * - `NORMALIZED`: it differs in typography alone.
 * - `FUZZY`: it differs only in ways on a short list; `edits` names each.
 * - `ALTERED`: the passage is there, but the quote changes it.
 * - `FAILED`: it is not there, or was not looked for; `code` says which.
 */
export declare type AnchorKind = 'EXACT' | 'NORMALIZED' | 'FUZZY' | 'ALTERED' | 'FAILED';

/** Settings for anchoring. */
export declare interface AnchorOptions {
    /** The shortest quote that counts as evidence. An East Asian wide character counts as two. Default 24. */
    minChars?: number;
    /** With `false`, a quote that would be `FUZZY` is `ALTERED`. Default `true`. */
    allowFuzzy?: boolean;
    /** The `contentHash` that the text must have. */
    sha256?: string;
}

/**
 * Finds a quote in a text and judges it. It is admitted only if every difference is on a list of harmless ones;
 * any other makes it `ALTERED`, with the changed words in `differences`.
 */
export declare function anchorQuote(quote: string, text: string, options?: AnchorOptions): Anchor;

/** Anchors many quotes in one text, which is prepared once. */
export declare function anchorQuotes(quotes: readonly string[], text: string, options?: AnchorOptions): Anchor[];

/** {@link anchorQuotes} off the event loop. Rejects with `ABORTED` when the signal fires. */
export declare function anchorQuotesAsync(quotes: readonly string[], text: string, options?: AsyncAnchorOptions): Promise<Anchor[]>;

/** For DSH's loader: loads `dsh-deep-research/dsh` and applies it. Programs have no use for it. */
export declare function apply(host: object, config?: unknown): Promise<void>;

/**
 * Edits or creates one file in a workspace. The file is replaced in one step, and no byte outside the match changes.
 * What happened is the result's `status`. It throws only for bad arguments, `NO_WORKSPACE`, `OUTSIDE_WORKSPACE` and
 * `ABORTED`, and the file is then untouched.
 */
export declare function applyEdit(options: EditOptions): Promise<EditResult>;

/**
 * Weighs a source by where it was published. The score is a heuristic made of named signals: it ranks sources, and
 * does not say whether a text is true. Nothing is fetched.
 */
export declare function assessCredibility(source: CredibilityInput, options?: CredibilityOptions): Credibility;

/** Settings for anchoring off the event loop. */
export declare interface AsyncAnchorOptions extends AnchorOptions {
    signal?: AbortSignal;
}

/** The settings of `analyzeLineageAsync`. */
export declare interface AsyncLineageOptions extends LineageOptions {
    signal?: AbortSignal;
}

/** A quotation, URL or DOI in one of the agent's answers. */
export declare interface AuditedCitation {
    kind: 'quote' | 'url' | 'doi';
    /** The quoted words, or the address. */
    text: string;
    status: AuditStatus;
    /** The status in words. */
    reason: string;
    /** The answer, and the line of it. */
    messageId: string | null;
    seq: number;
    turn: number | null;
    line: number;
    evidence: AuditEvidence | null;
    /** For a quotation: the words that the evidence has. */
    matchedText: string | null;
    /** What the quotation changes, word by word. */
    differences: Difference[];
    /** Such as a denial that a quotation was lifted from, or a source of which only a part was read. */
    warnings: string[];
}

/** The result or message in which a citation was found. */
export declare interface AuditEvidence {
    /** The audited session's, or a subagent's. */
    sessionId: string;
    seq: number;
    /** `null` for the user's message. */
    tool: string | null;
    callId: string | null;
    /** The URL or path that the text came from, if the log tells. */
    location: string | null;
}

/**
 * Checks each quotation, URL and DOI in an agent's answers against what tools returned earlier in that session and its
 * subagents. The model's own words are no evidence, even when a tool gives them back. It uses no model and no network.
 */
export declare function auditSession(path: string, options?: SessionAuditOptions): Promise<SessionAudit>;

/**
 * What the session shows of a citation.
 *
 * Seen:
 * - `READ`: a tool returned the words from a page, file or command, or fetched the address.
 * - `SNIPPET_ONLY`: it was only in a search result, or the address was only named in another result.
 * - `USER_SUPPLIED`: only the user gave it.
 *
 * Wrong:
 * - `ALTERED`: a tool returned the passage, but the quotation changes it.
 * - `WRONG_SOURCE`: the words came from another source than the one that is cited.
 * - `NEVER_SEEN`: nothing but the model's own words has it.
 *
 * `UNKNOWN`: the logs do not tell, as when a subagent's is missing or torn.
 */
export declare type AuditStatus = 'READ' | 'SNIPPET_ONLY' | 'USER_SUPPLIED' | 'ALTERED' | 'WRONG_SOURCE' | 'NEVER_SEEN' | 'UNKNOWN';

/** The most that a run may use. Each is checked before a call is made. */
export declare interface Budget {
    timeMs?: number;
    tokens?: number;
    searches?: number;
    fetches?: number;
}

/** A result with its report, the texts that it cites and their hashes. It is plain JSON. */
export declare interface Bundle {
    format: 'dsh-deep-research-bundle';
    version: 1;
    /** The digest: one hash over all of `hashes`. */
    sha256: string;
    /** The name and version of the program that wrote it. */
    generator: string;
    /** The report as that program wrote it. */
    markdown: string;
    result: Research | Verification;
    /** The hash of each part, by its JSON Pointer. */
    hashes: Record<string, string>;
}

/** The result of `checkBundle(bundle, options?)`. */
export declare interface BundleCheck {
    /** True when there is no problem. */
    ok: boolean;
    /** The digest of the bundle as it is now, whatever it says of itself. */
    sha256: string;
    /** Whether that is the digest in `options.sha256`; `null` if none was given. */
    expected: boolean | null;
    problems: BundleProblem[];
    origins: OriginRecount[];
    /** What was not, or could not be, checked. */
    notes: string[];
    totals: {
        parts: number;
        sources: number;
        claims: number;
        passages: number;
        anchored: number;
    };
    summary: string;
}

/** One failed check. */
export declare interface BundleProblem {
    code: BundleProblemCode;
    /** A JSON Pointer into the bundle. */
    path: string;
    /** It names the source, passage, claim or sentence. */
    message: string;
}

/**
 * What is wrong with a bundle. Later releases add codes and never change one.
 * - `CHANGED`, `MISSING`, `ADDED`: a part does not fit the list of hashes.
 * - `DIGEST_MISMATCH`: the list does not fit the bundle's own digest, or the bundle is not the one expected.
 * - `NOT_ANCHORED`: a passage is not at its place in the text that it names.
 * - `ORIGINS_OVERSTATED`: the texts show fewer origins than a claim gives.
 * - `INCONSISTENT`: the parts disagree with each other, or have another form than a result has.
 */
export declare type BundleProblemCode = 'ADDED' | 'CHANGED' | 'DIGEST_MISMATCH' | 'INCONSISTENT' | 'MISSING' | 'NOT_ANCHORED' | 'ORIGINS_OVERSTATED';

/** A quote that someone, often a model, says is in a document. */
export declare interface CandidateCitation {
    claimId?: string;
    quote: string;
    docId: string;
}

/** What a run had to work with. */
export declare interface Capabilities {
    judge: string;
    /** `null` without a chat model. */
    model: string | null;
    search: string[];
}

/** An OpenAI-compatible server, such as DeepSeek's, Ollama or llama.cpp. */
export declare interface ChatEndpoint {
    /** The address to which `/chat/completions` is added. It may be private. */
    baseUrl: string;
    model: string;
    apiKey?: string;
    /** The time for one reply, with its retries. Default: 300,000. */
    timeoutMs?: number;
    /** More fields for each request, such as `{ reasoning_effort: 'low' }`. They outrank ours; `null` leaves one out. */
    extraBody?: Readonly<Record<string, unknown>>;
}

/** Why a call gave no reply to rely on. Later releases add codes and never change one. */
export declare type ChatFailureCode = 'BUDGET' | 'CANCELLED' | 'CUT_OFF' | 'MALFORMED' | 'RATE_LIMITED' | 'REFUSED' | 'UNAVAILABLE';

/** A chat model. `complete` gives every failure as a value, cancellation too. */
export declare interface ChatModel {
    readonly name: string;
    complete(request: ChatRequest): Promise<ChatReply>;
}

/** A whole reply, or the reason why there is none. Part of a reply is never given. */
export declare type ChatReply = {
    ok: true;
    text: string;
    usage: ChatUsage;
} | {
    ok: false;
    failure: {
        code: ChatFailureCode;
        reason: string;
    };
    usage: ChatUsage;
};

/** One question to a chat model. */
export declare interface ChatRequest {
    system: string;
    prompt: string;
    maxTokens: number;
    /** The reply should be one JSON object. A model may ignore this, so the caller validates. */
    json?: boolean;
    signal?: AbortSignal;
}

/** The tokens of one call. */
export declare interface ChatUsage {
    /** Cached ones among them. */
    inputTokens: number;
    outputTokens: number;
    /** True when the server gave no count, and this one is worked out from the length of the text. */
    estimated: boolean;
}

/**
 * Checks a bundle offline and with no model: every hash, every passage in its text, and the origins of each claim.
 * @param input The bundle, its JSON, its bytes, or the path of its file.
 * @throws `BUNDLE_DAMAGED`, `BUNDLE_TOO_NEW`, `INPUT_TOO_LARGE`, `FILE_NOT_FOUND`, `FILE_UNREADABLE`, `INVALID_ARGUMENT`
 * or `ABORTED`
 */
export declare function checkBundle(input: Bundle | string | Uint8Array, options?: CheckBundleOptions): Promise<BundleCheck>;

/** The settings of `checkBundle`. */
export declare interface CheckBundleOptions {
    /** The digest that the bundle must have, got by another way than the bundle itself. */
    sha256?: string;
    signal?: AbortSignal;
}

/**
 * Finds the quotations of a Markdown or plain-text report and checks each against the source that it cites. It uses
 * no model. Given `sources`, those are the only evidence; without them, the URLs and DOIs that it cites are fetched.
 * A source that cannot be read is an outcome, not an error.
 */
export declare function checkCitations(text: string, options?: CheckOptions): Promise<CitationCheck>;

/** A paper that the report cites, or that one of its sources is. */
export declare interface CheckedPaper {
    /** `doi:…`, `arxiv:…` or `pmid:…`; the source's id for a paper that only its own title shows to be retracted. */
    id: string;
    status: PaperStatus;
    /** The status in words. */
    reason: string;
    /** Where the report names it; `null` if only a source does. */
    place: Place | null;
    /** The source that is this paper. */
    sourceId: string | null;
    work: Work | null;
}

/** One quotation of the report. Its place is that of the words between the marks. */
export declare interface CheckedQuote extends Place {
    /** Its words, without Markdown syntax and citation markers. */
    quote: string;
    status: QuoteStatus;
    outcome: QuoteOutcome;
    /** The status in words. */
    reason: string;
    /** What it cites, such as `[2]` or a link's address, and the given source that each names. */
    citations: {
        marker: string;
        sourceId: string | null;
    }[];
    /** The source in which `anchor` has its span, or else the one source that is cited. */
    sourceId: string | null;
    /** The line of the source on which the span starts. */
    sourceLine: number | null;
    /** The page on which the span starts, in a source that has pages. */
    sourcePage: number | null;
    /** The `contentHash` of the text that the span refers to. For a file or page that is its `fullText`. */
    sha256: string | null;
    /** `null` if there was no text to look in. `anchor.ok` says only that the words are in `sourceId`. */
    anchor: Anchor | null;
}

/**
 * Looks for the rows and group ids of a test set in a training set. The test set is held in memory, and the training
 * set is streamed. A file that cannot be read whole is named in `unread`.
 * @throws for a path that was named: `FILE_NOT_FOUND`, `FILE_UNREADABLE` or `OUTSIDE_WORKSPACE`
 */
export declare function checkLeakage(options: LeakageOptions): Promise<Leakage>;

/** Settings for `checkCitations`. */
export declare interface CheckOptions extends LoadOptions, Pick<AnchorOptions, 'minChars' | 'allowFuzzy'> {
    sources?: readonly SourceInput[];
    /** The file that the text came from. Its links start from its folder, and it is never its own source. */
    reportPath?: string;
    /** The address of the report, which is never its own source. Without `reportPath`, its links start from there. */
    reportUrl?: string;
    /**
     * Also read the local files that the report cites, within `allowedRoots`, or without those within `baseDir` and the
     * report's folder. Default `false`.
     */
    followLinks?: boolean;
    /**
     * Which cited URLs and DOIs are fetched, if they name none of the `sources`: `all`, those that a quotation cites
     * (`quoted`), or `none`. Unless it is `none`, papers are looked up too. Default: `none` with `sources`, else `all`.
     */
    fetchCited?: 'all' | 'quoted' | 'none';
}

/** Reads one source and tells what it is: its date, its kind and credibility, and for a paper its standing. */
export declare function checkSource(location: string, options?: SourceCheckOptions): Promise<SourceCheck>;

/** A passage that code found in a source: `text.slice(charStart, charEnd) === quote`, for the text with `sha256`. */
export declare interface Citation {
    docId: string;
    url: string | null;
    sha256: string;
    /** The source's own words. */
    quote: string;
    charStart: number;
    charEnd: number;
    /** The page on which it starts, in a format that has pages. */
    page?: number;
    /** What the passage does for the claim. `NEUTRAL` is a passage on the subject that takes no side. */
    stance: Exclude<Verdict, 'UNVERIFIED'>;
    /** The origins that the passage draws on, each named by the `docId` of its root. */
    origins: string[];
    /** Why it counts for nothing, such as a retraction; `null` if it counts. */
    discounted: string | null;
}

/** The result of `checkCitations(text, options?)`. */
export declare interface CitationCheck {
    /**
     * True when no quotation is wrong, none but short ones is unchecked, no marker dangles, every source was read,
     * and no paper is retracted, missing or under another's identifier.
     * A report without quotations passes too: `totals.verified` tells how much was shown to hold.
     */
    ok: boolean;
    quotes: CheckedQuote[];
    references: Reference[];
    papers: CheckedPaper[];
    dangling: DanglingMarker[];
    warnings: ReportWarning[];
    sources: SourceSummary[];
    skipped: SkippedFile[];
    /** Of the sources that were read. */
    lineage: Lineage;
    totals: Record<QuoteOutcome | 'quotes', number>;
    /** The outcome in a sentence or two. */
    summary: string;
}

/** A text that citations may name. */
export declare interface CitedDocument {
    id: string;
    text: string;
    /** The `contentHash` that the text had when it was cited. */
    sha256?: string;
}

/** A source that the input names for a claim. */
export declare interface CitedSource {
    /** As it is written: `[2]`, an address, or an author and year. */
    marker: string;
    /** `null` if it names nothing that could be looked for. */
    docId: string | null;
    /** What that source alone does for the claim. `UNVERIFIED` if it was not read or judged, or is retracted. */
    verdict: Verdict;
}

/** A claim with its verdict. */
export declare interface Claim {
    /** Made from the wording, so the same in every run. */
    id: string;
    claim: string;
    /** The words of the input that it comes from, if it was split out of a text. */
    span: {
        charStart: number;
        charEnd: number;
    } | null;
    verdict: Verdict;
    /** A rank from 0 to 1, for ordering claims. It is not a probability. */
    confidence: number;
    /** The number of independent origins on the verdict's side. */
    ics: number;
    supportIcs: number;
    refuteIcs: number;
    /** True when there is evidence on both sides. */
    contested: boolean;
    /** The number of documents that took a side. */
    sourceCount: number;
    citations: Citation[];
    /** What the input cites for it. Absent if it cites nothing. */
    cited?: CitedSource[];
    /** How the verdict came about, and all that was missing or failed. */
    notes: string[];
    volatility: Volatility;
    /** ISO 8601. */
    checkedAt: string;
    /** True when it was taken from the store, with no new search. */
    recalled: boolean;
    /** Set when a search, a fetch or the judge failed or was cut off, so that evidence may be missing. `notes` say which. */
    incomplete?: true;
}

/**
 * Reads documents, files, folders, URLs and DOIs, and tells who copied whom. A source that cannot be read is listed
 * with the cause, and is not counted.
 */
export declare function compareSources(sources: readonly SourceInput[], options?: LoadOptions): Promise<Comparison>;

/** The result of `compareSources(sources, options?)`. */
export declare interface Comparison {
    /** True when there is a source and every source was read. */
    ok: boolean;
    sources: SourceSummary[];
    /** The standing of the fetched sources that are papers. It has no bearing on `ok`. */
    papers: CheckedPaper[];
    skipped: SkippedFile[];
    /** Of the sources that were read. */
    lineage: Lineage;
}

/** The user's settings. They open the address guard, so never fill them from a model's or a stranger's input. */
export declare interface Config {
    /** Hosts that may be fetched although they are not public: `host`, `host:port`, `*.domain` or `[::1]:port`. */
    allowHosts?: readonly string[];
    /** Accept the placeholder addresses with which a fake-IP proxy, such as Clash, answers for names. Default: false. */
    allowFakeIp?: boolean;
    /** An `http`, `https`, `socks5` or `socks5h` URL, or `false` for none. Default: the environment's or system's. */
    proxy?: string | false;
    /** Hosts that are reached without the proxy, written as in `NO_PROXY`. Default: that variable. */
    noProxy?: readonly string[];
    /** Addresses to use for a name in place of DNS; `*` stands for every other name. The guard checks them too. */
    hosts?: Readonly<Record<string, readonly string[]>>;
    /** A PEM file of certificate authorities to trust beside the system's. Default: `NODE_EXTRA_CA_CERTS`. */
    caFile?: string;
    /** The time for one fetch, with its redirects and retries. Default: 30,000. */
    timeoutMs?: number;
    /** Default: 10. */
    maxRedirects?: number;
    /** The largest body as it is sent. Default: 32 MiB. */
    maxBytes?: number;
    /** The largest body after decompression. Default: twice `maxBytes`. */
    maxDecompressedBytes?: number;
    /** Requests under way to one host. Default: 4. */
    maxPerHost?: number;
    /** Further attempts after a passing fault, such as status 429 or 503. Default: 2. */
    retries?: number;
    /** Default: one that names this package and its version. */
    userAgent?: string;
    /** Sent to Crossref, OpenAlex and Wikipedia's search, which ask for it, and to nobody else. */
    contactEmail?: string;
    /** Sent to OpenAlex alone. */
    openalexApiKey?: string;
    /** Sent to Tavily alone. */
    tavilyApiKey?: string;
    /** Sent to Brave Search alone. */
    braveApiKey?: string;
    /** A URL given here may be private. It is then open to that service's look-ups, and to no other fetch. */
    services?: ServiceUrls;
    /** Ask Crossref, OpenAlex, arXiv and doi.org about papers. Default: true. */
    scholarly?: boolean;
    /** Ask the Wayback Machine when it first saw a page. Default: false. */
    wayback?: boolean;
    /** The SQLite file of the store. */
    storePath?: string;
    /** The model of the `local` judge: the name of a known one, or a folder. Default: one for each language. */
    localModel?: string;
    /** Where downloaded models are kept. Default: `models` in the user's data folder. */
    modelsDir?: string;
    /** The Hugging Face hub or a mirror of it. Default: `HF_ENDPOINT`, else `https://huggingface.co`. */
    modelHub?: string;
    /** CSV or JSON Lines files of the user's own ratings of sites. */
    ratings?: readonly string[];
}

/** SHA-256 of the text's UTF-8, in lower-case hex. */
export declare function contentHash(text: string): string;

/**
 * The messages that the model was sent for the event at `seq`, in the order in which it saw them. Without `seq`, those
 * that it would be sent next. `null` if the extent of an earlier replacement is unknown.
 */
export declare function contextAt(messages: readonly SessionMessage[], seq?: number): SessionMessage[] | null;

/** The input of one request, cached or not. */
export declare interface ContextPoint {
    seq: number;
    turn: number;
    tokens: number;
}

/** A summary, the pruning of a tool result, or a summary that failed. */
export declare interface CostCompaction {
    seq: number;
    turn: number;
    kind: 'summary' | 'prune' | 'failed';
    /** DSH's estimate of what it replaced. */
    replacedTokens: number | null;
    /** What the summary took, reasoning included, and what it was allowed. */
    summaryTokens: number | null;
    maxTokens: number | null;
    error: string | null;
}

/** A tool result, weighted by how often it was sent. */
export declare interface CostlyResult {
    sessionId: string;
    seq: number;
    callId: string;
    name: string;
    /** The size of its content as JSON. */
    bytes: number;
    /** The number of requests that held it, whole or pruned. */
    sends: number;
    /** Its size in each of those requests, added up. */
    sentBytes: number;
}

/** Some model calls, added up. */
export declare interface CostTally extends SessionUsage {
    calls: number;
    /** Those that gave no message. */
    failedCalls: number;
    /** Those for which the provider reported no usage. */
    unmeteredCalls: number;
    /** `null` unless every token has a price. */
    money: number | null;
}

/**
 * Seals the result of `research` or `verifyText`, with its report and the texts that it cites. Save it as JSON. The same
 * result always gives the same bundle.
 * @throws `INVALID_ARGUMENT`, or `INPUT_TOO_LARGE` if it would be too large to check
 */
export declare function createBundle(result: Research | Verification): Bundle;

/** A heuristic about where a text comes from. It does not say whether the text is true. */
export declare interface Credibility {
    /** From 0 to 100: the sum of the signals' weights. */
    score: number;
    kind: SourceKind;
    /** Whether it is first-hand: a paper, a preprint, an official document or a press release. */
    isPrimary: boolean;
    /** Retracted or withdrawn, or the notice of that. Such a source supports nothing. */
    retracted: boolean;
    signals: CredibilitySignal[];
    warnings: string[];
    /** One line for a person. */
    summary: string;
}

/** What is known about a source. Every field is optional, and every `Source` is one. */
export declare interface CredibilityInput {
    /** Where it was read, after redirects. */
    url?: string | null;
    title?: string | null;
    text?: string | null;
    author?: string | null;
    publishedAt?: number | string | Date | null;
    outboundUrls?: readonly string[] | null;
    /** What the page says of itself. These count only on a site known to publish papers. */
    doi?: string | null;
    arxivId?: string | null;
    pmid?: string | null;
    venue?: string | null;
    /** The agencies that the page credits. */
    wireCredits?: readonly string[] | null;
    /** A registry's record of the work that this source is, or says it is. */
    work?: Partial<Work> | null;
    /** Known from elsewhere to be retracted. */
    retracted?: boolean | null;
}

/** The settings of `assessCredibility`. */
export declare interface CredibilityOptions {
    /** The result of `loadRatings` may stand here as it is. */
    reputation?: Reputation | Ratings;
}

/** One part of a score. */
export declare interface CredibilitySignal {
    /** Stable, for programs to branch on. */
    id: string;
    /** A few words for a table. */
    label: string;
    /** The points that it adds or takes away. */
    weight: number;
    reason: string;
}

/** A citation marker for which the report has no entry. */
export declare interface DanglingMarker extends Place {
    marker: string;
}

/** One statement of when a document was published. */
export declare interface DateEvidence {
    /** Where it stands. `metadata` is front matter, or the properties of a PDF or DOCX file. */
    tier: 'json-ld' | 'meta' | 'metadata' | 'time' | 'url' | 'byline' | 'text' | 'header';
    /** The property, tag or header that holds it. */
    field: string;
    /** ISO 8601. */
    value: string;
}

/** Misuse or an I/O fault. An outcome, such as a quote that is not found, is a value and is never thrown. */
export declare class DeepResearchError extends Error {
    readonly name = "DeepResearchError";
    /** What went wrong, for programs to branch on. */
    readonly code: ErrorCode;
    constructor(code: ErrorCode, message: string, options?: {
        cause?: unknown;
    });
}

/** Words of the quote beside the source's words in the same place. One side is empty for an addition or omission. */
export declare interface Difference {
    quote: string;
    source: string;
}

/** A text whose independence is in question. */
export declare interface Document {
    /** Unique among the documents. Without one, the id is the `url`, or else is made from the content. */
    id?: string;
    text: string;
    title?: string | null;
    url?: string | null;
    /** The address that the page gives as its own. */
    canonicalUrl?: string | null;
    /** Identifiers of the document itself, bare or as URLs. */
    doi?: string | null;
    arxivId?: string | null;
    pmid?: string | null;
    /** URLs or DOIs of other versions of the same work, such as the published form of a preprint. */
    sameAs?: readonly string[] | null;
    /** Milliseconds since the epoch, an ISO string or a `Date`. */
    publishedAt?: number | string | Date | null;
    /** The earlier of the two dates counts. */
    waybackFirstSeen?: number | string | Date | null;
    /** Links in the body. */
    outboundUrls?: readonly string[] | null;
    /** The news agencies that it credits. Accounts of one story that credit one agency are one origin. */
    wireCredits?: readonly string[] | null;
    /**
     * The parts of `text` that support one claim, as substrings or offsets. Documents whose passages share their
     * wording are one witness, whatever else they say.
     */
    passages?: readonly (string | {
        charStart: number;
        charEnd: number;
    })[] | null;
}

/** `to` depends on `from`. */
export declare interface Edge {
    from: string;
    to: string;
    kind: EdgeKind;
    /** The share of common text; 1 for an edge that rests on addresses or links, and 0 for a link alone. */
    score: number;
    /** False for a link alone and for two stories of one agency, which are shown but remove no origin. */
    counted: boolean;
    /** False when nothing tells which of the two came first. */
    directionKnown: boolean;
    evidence: EdgeEvidence;
}

/** What an edge rests on. */
export declare interface EdgeEvidence {
    /** The evidence in words. */
    reason: string;
    spans: SharedSpan[];
}

/** How one document depends on another. */
export declare type EdgeKind = 'identity' | 'syndication' | 'derivation' | 'citation' | 'publisher';

/** One place where the quote departs from the source in more than typography. */
export declare interface Edit {
    rule: EditRule;
    /** The span in the quote. */
    quoteStart: number;
    quoteEnd: number;
    /** The span in the text. */
    charStart: number;
    charEnd: number;
}

/** Why an edit failed. */
export declare type EditFailureClass = 'edit_conflict' | 'edit_ambiguous' | 'edit_stale' | 'read_failure' | 'write_failure' | 'verify_failure';

/** One change to one file: `oldString` with `newString`, or `content`. */
export declare interface EditOptions {
    /** The folder that the file must be in, once links are resolved. */
    workspace: string;
    /** Absolute, or relative to the workspace. */
    path: string;
    /** The text to replace. It must occur once, unless `replaceAll` is set. */
    oldString?: string;
    /** What takes its place, literally. Its line endings become those of the place where it goes. */
    newString?: string;
    /** The whole text. It creates the file and its folders if need be, and keeps an existing file's encoding. */
    content?: string;
    /** Default: false. */
    replaceAll?: boolean;
    /** The SHA-256 of the file's bytes, in hex. If the file has another, the edit is `stale`. */
    expectedSha256?: string;
    /** Never fill it from a model's input. Default: false. */
    allowOutsideWorkspace?: boolean;
    /** The largest file, before and after. Default: 16 MiB; at most 256 MiB. */
    maxFileBytes?: number;
    /** Stops the edit until just before the file is replaced. `ABORTED` means that it is untouched. */
    signal?: AbortSignal;
}

/** What became of an edit. */
export declare interface EditResult {
    status: EditStatus;
    /** Whether the new file was written, synced and read back. */
    applied: boolean;
    /** Absolute, with links resolved. */
    path: string;
    /** The cause, unless the status is `applied` or `unchanged`. */
    reason?: string;
    /** The SHA-256 of the file as it was last read: after the edit, if that was applied. */
    sha256?: string;
    /** The WHATWG name of the file's encoding. A legacy one is a guess. */
    encoding?: string;
    /** The line of the first match, from 1. */
    line?: number;
    /** Whether line endings, or blanks at the ends of lines, had to be set aside for the match. */
    tolerant?: boolean;
    /** How often `oldString` occurs. */
    matchCount?: number;
    /** With `ambiguous`: the lines of the first ten matches. */
    matchLines?: number[];
    /** With `conflict`: the closest text in the file, if any is close. At most 1,600 characters. */
    currentSpan?: string;
    /** The line on which `currentSpan` begins. */
    currentSpanLine?: number;
    /** Present if the file is new. */
    created?: boolean;
    /** What the new file could not take over from the old one, such as its other hard links. */
    notes: string[];
}

/** The listed rule that admits an edit, or `changed` where none does. */
export declare type EditRule = 'ellipsis' | 'brackets' | 'citation' | 'furniture' | 'article' | 'spelling' | 'changed';

/** The file is untouched unless the status is `applied`, `verify_failure` or `commit_uncertain`. */
export declare type EditStatus = 'applied' | 'conflict' | 'ambiguous' | 'stale' | 'unchanged' | 'missing' | 'read_failure' | 'too_large' | 'write_failure' | 'verify_failure' | 'commit_uncertain';

/** A name that claims have in common. */
export declare interface Entity {
    id: string;
    name: string;
}

/** The stable causes of a {@link DeepResearchError}. Later releases add codes and never change one. */
export declare type ErrorCode = 'ABORTED' | 'ADDON_UNAVAILABLE' | 'BUNDLE_DAMAGED' | 'BUNDLE_TOO_NEW' | 'DUPLICATE_ID' | 'FILE_NOT_FOUND' | 'FILE_UNREADABLE' | 'INPUT_TOO_LARGE' | 'INSTALL_FAILED' | 'INTERNAL' | 'INVALID_ARGUMENT' | 'INVALID_CONFIG' | 'INVALID_RATINGS' | 'MODEL_UNAVAILABLE' | 'NO_WORKSPACE' | 'OUTSIDE_WORKSPACE' | 'PROGRAM_NOT_FOUND' | 'SESSION_DAMAGED' | 'SESSION_FOREIGN' | 'SESSION_TOO_NEW' | 'READ_ONLY' | 'SPAWN_FAILED' | 'STORE_BUSY' | 'STORE_CLOSED' | 'STORE_DAMAGED' | 'STORE_FOREIGN' | 'STORE_TOO_NEW' | 'STORE_UNAVAILABLE' | 'TIMED_OUT';

/** A source that a run read or tried to read. */
export declare interface EvidenceSource extends SourceSummary {
    author: string | null;
    venue: string | null;
    siteName: string | null;
    doi: string | null;
    arxivId: string | null;
    /** Set when the caller gave the text itself. It was not compared with any page or file that `url` or `id` names. */
    supplied?: true;
    /** What is known against it as a paper. */
    standing: 'retracted' | 'concern' | 'preprint' | null;
    /** From `assessCredibility`; `null` if it was not read. */
    credibility: {
        score: number;
        kind: string;
        isPrimary: boolean;
    } | null;
    /** The text with `sha256`, if a citation refers to it; else `null`. */
    text: string | null;
}

/**
 * The evidence graph of a store as Markdown notes with wiki links: one for each claim, entity, source and origin.
 * Expired findings are among them, and are marked. Nothing is written.
 */
export declare function exportNotes(store: Store, options?: {
    signal?: AbortSignal;
}): Promise<Note[]>;

/**
 * The records of a session, from which each of its events can be rebuilt. It needs a namespace, given or saved, since
 * an id is unique only within the installation that made it.
 */
export declare function exportSession(path: string, options?: ReadSessionOptions): AsyncGenerator<SessionRecord>;

/**
 * Reads a document from its bytes: a web page, a PDF, a DOCX file, Markdown or text, in whatever encoding it was
 * saved. Bytes that hold nothing to check against give a source without text, whose `failure` says why.
 */
export declare function extractDocument(bytes: Uint8Array, options?: ExtractOptions): Promise<Source>;

/** What is known about bytes from outside them. */
export declare interface ExtractOptions {
    url?: string;
    /** A media type. Its `charset` is used unless the bytes show another. */
    contentType?: string;
    /** Response headers, in any case. `Content-Type` stands in for `contentType`; `Last-Modified` is the date of last resort. */
    headers?: Readonly<Record<string, string | readonly string[] | undefined>>;
    /** When the bytes were fetched; a later date of publication is refused. Default: now. */
    fetchedAt?: number | string | Date;
    signal?: AbortSignal;
}

/** Why a call failed. `code_transport` is a Code Mode program that could not be parsed or sent: nothing ran. */
export declare type FailureClass = ProcessFailureClass | EditFailureClass | 'code_transport' | 'tool_error';

/** Failures of one class on one target, since the last success that bears on them. */
export declare interface FailureFamily extends FailureTarget {
    failureClass: FailureClass;
    count: number;
}

/** What a call was aimed at: a command as written, a file's absolute path, or a tool with its arguments. */
export declare interface FailureTarget {
    kind: 'command' | 'file' | 'call';
    target: string;
}

/** A whole body, or word that the page is unchanged. */
export declare interface Fetched extends FetchTrail {
    ok: true;
    status: number;
    /** Decompressed. Empty when `notModified`. */
    bytes: Uint8Array;
    notModified: boolean;
    validators: Validators;
}

/** What is known about the fetch that gave a source. */
export declare interface FetchFacts {
    /** Milliseconds since the epoch. */
    fetchedAt: number;
    /** The `ETag` header, as sent. */
    etag: string | null;
    /** The `Last-Modified` header, as sent. */
    lastModified: string | null;
}

/** A fetch that gave nothing to rely on. */
export declare interface FetchFailed extends FetchTrail {
    ok: false;
    /** `null` if the last request got no answer. */
    status: number | null;
    failure: {
        code: FetchFailureCode;
        reason: string;
    };
    /** With `HTTP_STATUS`, the error page if it is small, by which to tell a challenge from a dead link. Else empty. */
    errorBody: Uint8Array;
}

/** Why a fetch gave no body. Later releases add codes and never change one. */
export declare type FetchFailureCode = 'CONNECTION' | 'DAMAGED' | 'DNS' | 'FAKE_IP' | 'HTTP_STATUS' | 'INPUT_TOO_LARGE' | 'INVALID_URL' | 'PROXY' | 'REFUSED_ADDRESS' | 'TIMEOUT' | 'TLS' | 'TOO_MANY_REDIRECTS' | 'TRUNCATED';

/** The settings, and what belongs to one fetch. */
export declare interface FetchOptions extends Config {
    /** Those of an earlier fetch. If the page is unchanged, the result has `notModified` and no bytes. */
    validators?: Validators;
    signal?: AbortSignal;
}

/** The result of `fetchUrl(url, options?)`. */
export declare type FetchResult = Fetched | FetchFailed;

/** What every fetch tells. */
export declare interface FetchTrail {
    /** The last URL that was asked for, after redirects. */
    url: string;
    /** The URLs that redirected, in order. */
    redirects: string[];
    /** The response headers in use, by lower-case name, such as `content-type`, `last-modified` and `date`. */
    headers: Record<string, string>;
    /** ISO 8601. */
    fetchedAt: string;
}

/**
 * Fetches a public http or https URL. Whatever the URL or its server does wrong is a result whose `ok` is false.
 * @throws `ABORTED`, `INVALID_ARGUMENT`, or `INVALID_CONFIG` for a `caFile` that cannot be used
 */
export declare function fetchUrl(url: string, options?: FetchOptions): Promise<FetchResult>;

/** What a run found, before it is written up. */
export declare interface Findings extends RunRecord {
    /** Names the run's checkpoint in the store. */
    id: string;
    question: string;
    /** The BCP 47 tag of the question's language. */
    language: string;
    mode: ResearchMode;
    /** ISO 8601. */
    startedAt: string;
    rounds: number;
    stopReason: 'resolved' | 'no-progress' | 'budget' | 'cancelled' | 'unavailable';
    /** True when the run ended with work left undone. */
    partial: boolean;
    subQuestions: SubQuestion[];
    claims: Claim[];
    /** Of the cited sources. */
    lineage: Lineage;
}

/** The result of `waybackFirstSeen(url, options?)`. `firstSeen` is ISO 8601, in UTC. */
export declare type FirstSeen = {
    status: 'FOUND';
    firstSeen: string;
    snapshotUrl: string;
} | {
    status: 'NOT_FOUND' | 'UNCHECKED';
    firstSeen: null;
    reason: string;
};

/** For DSH's loader: the services that the plugin waits for. */
export declare const inject: string[];

/** A document as a judge sees it. */
export declare interface JudgedDocument {
    id: string;
    title: string | null;
    text: string;
    /** The parts of the whole text that bear most on the claim, the best first. */
    passages: Passage[];
}

/** A judge of the caller's own. */
export declare type JudgeFunction = (claim: string, document: JudgedDocument, options: {
    signal?: AbortSignal;
}) => Judgement | Promise<Judgement>;

/** What a judge proposes. It counts only if code finds its quotes in the document. */
export declare interface Judgement {
    verdict: Verdict;
    /** The words of the document that the verdict rests on. */
    quote?: string | readonly string[] | null;
    /** How sure the judge is, from 0 to 1. It is no probability. */
    score?: number;
    reason?: string;
    /** With `UNVERIFIED`: the judge did not abstain but failed, so that asking again may help. */
    failed?: boolean;
}

/** `'rules'` needs no model. Choosing `'local'` allows the download of an entailment model. */
export declare type JudgeOption = 'rules' | 'local' | ChatEndpoint | ChatModel | JudgeFunction;

/** A protocol for one kind of work. */
export declare type Lane = 'execution' | 'reasoning' | 'evidence' | 'transfer' | 'reproduction' | 'audit';

/** Something that may be worth reading. Its snippet is never evidence. */
export declare interface Lead {
    /** A URL, a DOI, `arXiv:ID`, or the id of a local file. */
    address: string;
    title: string | null;
    snippet: string | null;
    /** The document itself, if the provider has read it, as that of a folder has. It needs no fetch. */
    source?: Document & Partial<Omit<Source, keyof Document>> & {
        id: string;
    };
}

/** The result of `checkLeakage(options)`. */
export declare interface Leakage {
    /** True when both sets have rows, all of them were read, and nothing is shared. */
    ok: boolean;
    train: SplitSummary;
    test: SplitSummary;
    /** Test rows that a training row equals, apart from spacing. Each test row counts under one of the three kinds. */
    exact: number;
    /** Test rows that a training row resembles. */
    near: number;
    /** Test rows that stand inside a longer training row. */
    contained: number;
    /** For each group field that was compared: the ids in both sets, and the test rows that have one of them. */
    groups: {
        field: string;
        shared: number;
        testRows: number;
    }[];
    examples: LeakExample[];
    /** What could not be compared. Any entry makes `ok` false. */
    unread: {
        file: string;
        reason: string;
    }[];
    warnings: string[];
    summary: string;
}

/** What `checkLeakage` compares, and how. */
export declare interface LeakageOptions {
    /** Files or folders. */
    train: string | readonly string[];
    test: string | readonly string[];
    /** The columns or keys that hold a row's text. Default: those with a usual name, else all but ids and labels. */
    fields?: readonly string[];
    /** Columns or keys, such as `patient_id`, whose values the two sets may not share. Default: `group_id`, if both have it. */
    groupFields?: readonly string[];
    /** The least similarity of a near duplicate, from 0.5 to 1. Default 0.7. */
    threshold?: number;
    /** Take each `.txt` file for one row, and not each of its lines. Default `false`. */
    wholeFiles?: boolean;
    /** The most examples of each kind. Default 5. */
    maxExamples?: number;
    /** The folder that relative paths start from. Default: the current directory. */
    baseDir?: string;
    /** Only files in these folders are read. */
    allowedRoots?: readonly string[];
    signal?: AbortSignal;
}

/** A row of an example. */
export declare interface LeakedRow {
    file: string;
    line: number;
    /** Its first 200 characters; for a shared group, the field and its value. */
    text: string;
}

/** A test row, and a training row that it has too much in common with. */
export declare interface LeakExample {
    kind: 'exact' | 'near' | 'contained' | 'group';
    /** From 0 to 1. */
    similarity: number;
    test: LeakedRow;
    train: LeakedRow;
}

/** Who copied whom. */
export declare interface Lineage {
    /** The number of independent origins. */
    ics: number;
    /** The number of documents given, the excluded ones among them. */
    total: number;
    /** One id for each origin. */
    roots: string[];
    origins: Origin[];
    edges: Edge[];
    /** The ids in each citation loop. */
    circular: string[][];
    /** Documents that took no part. */
    excluded: {
        id: string;
        reason: string;
    }[];
    /** True when the evidence allows a higher count too; `notes` says why. */
    uncertain: boolean;
    notes: string[];
    summary: string;
}

/** The settings of `analyzeLineage`. */
export declare interface LineageOptions {
    /** The share of either text that the other must hold for a `derivation`. Default 0.21. */
    derivationThreshold?: number;
    /** The share of both texts that must be common for a `syndication`. Default 0.8. */
    syndicationThreshold?: number;
    /** Whether pages of one site are one origin. Default true. */
    groupByPublisher?: boolean;
    /** Sites that host many authors, besides the built-in ones. A name covers its subdomains. */
    multiAuthorHosts?: readonly string[];
}

/** A session in a listing. */
export declare interface ListedSession {
    id: string;
    path: string;
    format: number;
    title: string | null;
    createdAt: number | null;
    cwd: string | null;
    /** In the list only if its log is; a session without one is not thereby the first of its family. */
    parentId: string | null;
    relation: SessionParent['relation'] | null;
    usage: SessionUsage;
    torn: boolean;
    /** Its forks and subagents, oldest first. */
    children: ListedSession[];
}

/** The sessions of one DSH home, or of a folder in it, as a tree of forks and subagents. */
export declare function listSessions(options?: SessionOptions): Promise<SessionList>;

/**
 * Reads the user's configuration file, and lays the `DSH_DEEP_RESEARCH_*` variables over it. No file is looked for
 * in the working directory. Pass the result as the options of other functions: they read no file by themselves.
 * @throws `INVALID_CONFIG`
 */
export declare function loadConfig(options?: LoadConfigOptions): Promise<LoadedConfig>;

/** Where `loadConfig()` looks. */
export declare interface LoadConfigOptions {
    /** A file that must exist. Default: `DSH_DEEP_RESEARCH_CONFIG`, else `config.json` in the user's config folder. */
    path?: string;
    /** Default: `process.env`. */
    env?: Readonly<Record<string, string | undefined>>;
}

/** The result of `loadConfig()`. Its paths are absolute. */
export declare interface LoadedConfig extends Settings {
    /** `'chat'` is given as no value: that is the default wherever there is a chat model. */
    judge?: 'rules' | 'local';
    /** Default: a file in the user's data folder. */
    storePath: string;
}

/** Where sources are looked for, which may be read, and where they are kept. */
export declare interface LoadOptions extends Config {
    /** The folder that relative paths start from. Default: the current directory. */
    baseDir?: string;
    /** Only files whose real path, with symbolic links resolved, lies in one of these folders are read. */
    allowedRoots?: readonly string[];
    /** Keeps what is fetched. Without it or `storePath`, nothing is written anywhere. */
    store?: Store;
    /** Take pages and records from the store alone. Default `false`. */
    offline?: boolean;
    /** Use a stored page without asking its server if it is younger than this. Default 0. */
    maxAgeMs?: number;
    onProgress?: (progress: Progress) => void;
    signal?: AbortSignal;
}

/**
 * Reads the user's own ratings of sites, for the `reputation` of `assessCredibility`. A file is CSV, JSON Lines or
 * JSON, gzipped or not. Where several files rate a site, the last one counts.
 * @throws `INVALID_RATINGS`, naming the line, if a rating cannot be read or its scale is in doubt.
 */
export declare function loadRatings(path: string | readonly string[], options?: RatingsOptions): Promise<Ratings>;

/**
 * Reads a report from a file or URL: Markdown, text, HTML, PDF or DOCX. Pass its `text` to `checkCitations`, and the
 * rest as options.
 * @throws `FILE_UNREADABLE` if any part of it cannot be read, and the errors of `loadSource`
 */
export declare function loadReport(location: string, options?: LoadOptions): Promise<ReportFile>;

/**
 * Reads a file, a URL, a DOI or an arXiv id. A page that cannot be fetched, or holds nothing to check against, gives a
 * source whose `failure` says why.
 * @throws for a file: `FILE_NOT_FOUND`, `FILE_UNREADABLE`, `OUTSIDE_WORKSPACE` or `INPUT_TOO_LARGE`
 */
export declare function loadSource(location: string, options?: LoadOptions): Promise<Source>;

/** The settings, and what belongs to one look-up. */
export declare interface LookupOptions extends Config {
    signal?: AbortSignal;
}

/**
 * Looks a paper up in Crossref, OpenAlex, arXiv and doi.org. An outage, a rate limit or a malformed id gives
 * `UNCHECKED`, never `NOT_FOUND`. Start many look-ups at once: they keep to each service's pace together.
 * @throws `ABORTED` or `INVALID_ARGUMENT`
 */
export declare function lookupWork(id: WorkId, options?: LookupOptions): Promise<WorkLookup>;

/**
 * Whether the words of a reference entry name this paper. `MATCH` needs the title itself, up to typography, spelling
 * and a dropped subtitle. `MISMATCH` needs something that reads as another title in the record's language.
 * Give it a bibliography entry: a sentence of prose can read as a title.
 */
export declare function matchTitle(entry: string, work: Pick<Work, 'title'> & Partial<Work>): TitleMatch;

/**
 * Whose words a message holds, by its source and not by its role. `coordinator` is the agent that gives a subagent its
 * task, and `summary` is a compaction's.
 */
export declare type MessageAuthor = 'user' | 'model' | 'tool' | 'system' | 'plugin' | 'goal' | 'summary' | 'coordinator' | 'subagent' | 'unknown';

/** A Markdown note of the exported graph. */
export declare interface Note {
    /** Relative, with `/` between folders, and valid on every system. */
    path: string;
    text: string;
}

/**
 * Opens the store at `path`, creating it and its folder if need be, or a private one for `':memory:'`.
 * A newer, foreign or damaged file is refused and left as it is.
 */
export declare function openStore(path: string): Store;

/** One independent origin and the documents that draw on it. */
export declare interface Origin {
    id: string;
    members: string[];
}

/** The origins on one side of a claim, as the bundle gives them and as its texts show them. */
export declare interface OriginRecount {
    claimId: string;
    side: 'for' | 'against';
    recorded: number;
    /** `null` if they could not be counted again. */
    recomputed: number | null;
}

/**
 * What the registries say of a cited paper. The first three fail the check.
 * - `NOT_FOUND`: its DOI or id does not exist.
 * - `TITLE_MISMATCH`: the identifier belongs to another paper than the reference names.
 * - `RETRACTED`: it was retracted or withdrawn.
 * - `CONCERN`, `CORRECTED`: there is an expression of concern, or a correction.
 * - `UNCHECKED`: the services gave no answer, or none about retractions.
 * - `FOUND`: it exists, and no notice is on record.
 */
export declare type PaperStatus = 'NOT_FOUND' | 'TITLE_MISMATCH' | 'RETRACTED' | 'CONCERN' | 'CORRECTED' | 'UNCHECKED' | 'FOUND';

/** A part of a document: `text.slice(charStart, charEnd)`. */
export declare interface Passage {
    text: string;
    charStart: number;
    charEnd: number;
}

/** A span of the report. Offsets are UTF-16, end exclusive; line and column count from 1. */
export declare interface Place {
    charStart: number;
    charEnd: number;
    line: number;
    column: number;
}

/** Why a command failed. `process_lifecycle` is an end without an exit code; `process_spawn` is no start at all. */
export declare type ProcessFailureClass = 'process_nonzero' | 'process_not_found' | 'process_permission' | 'process_lifecycle' | 'process_spawn';

/** One finished step of work on the network. */
export declare interface Progress {
    /** `fetch` reads a source, and `lookup` asks about a paper. */
    phase: 'fetch' | 'lookup';
    /** The address or identifier. */
    name: string;
    /** Of this batch. */
    done: number;
    total: number;
    /** Why it gave nothing. */
    fault: string | null;
}

/** What {@link Store.prune} removes. At least one of `olderThan`, `oldVersions` and `all` is needed. */
export declare interface PruneOptions extends StoreCallOptions {
    /**
     * All that was last stored before this time (a `Date`, an ISO string or milliseconds since the epoch), or longer ago
     * than this age (`'12h'`, `'30d'`, `'6w'`, `'1y'`).
     */
    olderThan?: Date | string | number;
    /** Every text that is not the current one of a document or source, whatever its age. */
    oldVersions?: boolean;
    all?: boolean;
    /** Counts, and removes nothing. */
    dryRun?: boolean;
}

/** The result of {@link Store.prune}. */
export declare interface PruneResult {
    removed: StoreCounts;
    dryRun: boolean;
    bytesBefore: number;
    bytesAfter: number;
    /** Why space could not be given back, if it could not. */
    warnings: string[];
}

/** The three groups of {@link QuoteStatus}. */
export declare type QuoteOutcome = 'verified' | 'wrong' | 'unchecked';

/**
 * What became of a quotation.
 *
 * Verified:
 * - `VERIFIED`: it is in a source that it cites or, if it cites none, in any source.
 *
 * Wrong, which is said only when every source that it may come from was read:
 * - `ALTERED`: the passage is there, but the quotation changes it.
 * - `WRONG_SOURCE`: it is only in a source that it does not cite.
 * - `NOT_FOUND`: it is in none of the sources.
 *
 * Unchecked:
 * - `SOURCE_NOT_GIVEN`: what it cites is not among the sources.
 * - `SOURCE_UNREADABLE`: a source that it may come from could not be read.
 * - `SOURCE_INCOMPLETE`: such a source could be read only in part, as when a paper's page has just the abstract.
 * - `SOURCE_CHANGED`: the cited page had it when it was stored, and no longer does. `anchor` is in that copy.
 * - `TOO_LONG`: it is past the limits of anchoring.
 * - `TOO_SHORT`: it is too short to be evidence, as scare quotes are. This one alone leaves `ok` true.
 */
export declare type QuoteStatus = 'VERIFIED' | 'ALTERED' | 'WRONG_SOURCE' | 'NOT_FOUND' | 'SOURCE_NOT_GIVEN' | 'SOURCE_UNREADABLE' | 'SOURCE_INCOMPLETE' | 'SOURCE_CHANGED' | 'TOO_LONG' | 'TOO_SHORT';

/** Ratings of sites, as `loadRatings` gives them. */
export declare interface Ratings {
    /** From 0 (worst) to 1 (best), by host or by host and path. A host covers its subdomains. */
    sites: ReadonlyMap<string, number>;
    /** Rows that were left out, and sites that were rated twice. */
    warnings: string[];
}

/** The settings of `loadRatings`. */
export declare interface RatingsOptions {
    /** The column that names the site. Default: found by its name. */
    siteColumn?: string;
    /** The column that holds the rating. Default: found by its name. */
    ratingColumn?: string;
    /** The numbers that stand for worst and best. Needed unless ratings run from 0 to 1, -1 to 1 or 0 to 100. */
    scale?: readonly [worst: number, best: number];
    signal?: AbortSignal;
}

/**
 * Reads a DSH session log of format 0 to 4, plain or compressed. `path` is the log, its folder, or the start of the
 * session's id. A log that ends in an unfinished write gives all that was committed, with `torn` set.
 */
export declare function readSession(path: string, options?: ReadSessionOptions): Promise<Session>;

/** Settings for `readSession` and `exportSession`. */
export declare interface ReadSessionOptions extends SessionOptions {
    /** Your name for the installation that wrote the log. Default: the one saved in its DSH home. */
    namespace?: string;
}

/** A citation with its places in the evidence graph. Its quote was compared with the stored text just now. */
export declare interface RecalledCitation extends Citation {
    passageId: string;
    sourceId: string;
    originIds: string[];
}

/** A claim as it was found at `checkedAt`. */
export declare interface RecalledClaim extends Claim {
    citations: RecalledCitation[];
    /** The cited sources. `store.getText(sha256)` gives the text of one. */
    sources: Omit<EvidenceSource, 'text'>[];
    entities: Entity[];
    /** The question that it was checked for, if any. */
    question: string | null;
    /** The judge and the evidence that it was checked with. */
    basis: string;
    /** ISO 8601. */
    expiresAt: string;
    fresh: boolean;
    /** What led to it: the query's `words`, an `entity` or id in the query, or an entity of a `neighbour` that matched. */
    via: ('words' | 'entity' | 'neighbour')[];
    /** Higher is better. Comparable only among the hits of one recall. */
    score: number;
}

/** The settings of `store.recall`. */
export declare interface RecallOptions {
    /** From 1 to 1,000. Default 8. */
    limit?: number;
    /** Also give findings that have expired. Default `false`. */
    includeStale?: boolean;
    /** A finding that cites local files is given only if it was made in one of these folders. Default: wherever. */
    allowedRoots?: readonly string[];
    signal?: AbortSignal;
}

/** An entry of the reference list, a footnote or a link definition. */
export declare interface Reference extends Place {
    /** `1` for `[1]`, `^a` for a footnote; empty in a list without numbers. */
    label: string;
    text: string;
    /** The given source that it names. */
    sourceId: string | null;
}

/** The settings of `renderReport`. */
export declare interface RenderOptions {
    /** The BCP 47 tag of the headings and labels. Default: that of the question, or of the claims. */
    language?: string;
}

/**
 * Writes out the result of `research` or `verifyText`. It uses no model and no network.
 * @throws `INVALID_ARGUMENT`
 */
export declare function renderReport(result: Research | Verification, format?: ReportFormat, options?: RenderOptions): string;

/** The answer to a question. */
export declare interface Report {
    /** `drafted` by a chat model, `arranged` by code, or with `no-evidence` and so no answer. */
    kind: 'drafted' | 'arranged' | 'no-evidence';
    conclusion: ReportSentence[];
    evidence: ReportSection[];
    dissent: ReportSentence[];
    /** Limits and gaps. */
    limits: ReportSentence[];
    nextStep: ReportSentence[];
    citations: ReportCitation[];
    /** Built by code, from the citations. `docId` names one of the run's `sources`. */
    references: {
        number: number;
        docId: string;
    }[];
    /** Drafted sentences that failed their check and were left out. Their words are not kept. */
    dropped: {
        reason: string;
    }[];
}

/** A passage that the report cites. */
export declare interface ReportCitation extends Citation {
    /** `e1`, `e2` and so on. */
    id: string;
    claimId: string;
    /** The number of its source in the reference list. */
    reference: number;
}

/** A report as `checkCitations` takes it: `text`, and the options that keep it from being its own source. */
export declare interface ReportFile {
    /** Markdown or plain text. */
    text: string;
    /** Whether `text` was made from HTML, PDF or DOCX, so that its lines are not those of the file. */
    converted: boolean;
    reportPath?: string;
    reportUrl?: string;
}

/** `bibtex` and `csl` (CSL-JSON) hold the reference list alone. */
export declare type ReportFormat = 'markdown' | 'html' | 'json' | 'bibtex' | 'csl';

/** One claim, with the evidence on it. */
export declare interface ReportSection {
    /** The claim. */
    heading: string;
    claimId: string;
    verdict: Verdict;
    /** The verdict in words, then what the model drafted, then the passages. */
    sentences: ReportSentence[];
    /** How the verdict came about. */
    notes: string[];
}

/** A sentence of the report. It is plain text, with no markup and no citation marks. */
export declare interface ReportSentence {
    text: string;
    /** The ids of its citations. */
    citations: string[];
    /**
     * - `checked`: drafted by the model, and the judge found that its citations entail it.
     * - `repaired`: the draft failed that check, and this stands in its place.
     * - `unconfirmed`: drafted by the model and not confirmed; every format marks it.
     * - `quoted`: a source's own words.
     * - `stated`: written by code from the findings.
     */
    status: 'checked' | 'repaired' | 'unconfirmed' | 'quoted' | 'stated';
    /** Set by code on a drafted sentence whose evidence is `disputed`, or supports its claim only in part. */
    caveat?: 'disputed' | 'partial';
    /** The claim, if the sentence gives its verdict. */
    claimId?: string;
}

/** Something in the report that may hide a quotation, such as a mark that is never closed. */
export declare interface ReportWarning extends Place {
    message: string;
}

/** What the user knows beyond the catalogue. */
export declare interface Reputation {
    /** The result of `loadRatings`, or ratings from 0 to 1 by site. */
    ratings?: Ratings | Readonly<Record<string, number>>;
    /** Sites that count as rated 0. */
    lowCredibilityHosts?: Iterable<string>;
    /** The DOIs or URLs of retracted works. */
    retracted?: Iterable<string>;
}

/** The result of `research(question, options?)`. It is plain JSON, and holds the texts that it cites. */
export declare interface Research extends Findings {
    report: Report;
    summary: string;
    /** True when the whole result was taken from the store. `spend` is then that of this call. */
    recalled?: boolean;
}

/**
 * Researches a question from both sides, and writes a report whose every citation code has found in a source. A run
 * that is cancelled, or reaches its budget, resolves with a partial report; with a store, the same call resumes it.
 * @throws `INVALID_ARGUMENT`
 */
export declare function research(question: string, options?: ResearchOptions): Promise<Research>;

/** What checks claims, and where evidence is looked for. As options, these three take functions and objects too. */
export declare interface ResearchConfig {
    /** An OpenAI-compatible server. */
    chat?: ChatEndpoint;
    /** Default: `'chat'` if there is a chat model, else `'rules'`. */
    judge?: 'rules' | 'local' | 'chat';
    /** `false` for nowhere. Default: DSH's own search in DSH; else Wikipedia, OpenAlex and arXiv. */
    search?: readonly (SearchService | {
        folder: string;
    })[] | false;
}

/** How far a run goes. */
export declare type ResearchMode = 'quick' | 'standard' | 'deep' | 'forensic';

/** The settings of `research`. */
export declare interface ResearchOptions extends VerifyOptions {
    /** Default: `standard`. */
    mode?: ResearchMode;
}

/** What a request asks for. */
export declare interface Route {
    /** Empty for a trivial request. Lanes that these imply are not listed. */
    lanes: Lane[];
    /** Whether it asks for more agents than one. */
    collaboration: boolean;
}

/** The lanes that a request calls for, and whether it asks for collaboration. It reads English and Chinese. */
export declare function routePrompt(prompt: string): Route;

/** A step of a run. */
export declare interface RunProgress {
    phase: 'model' | 'plan' | 'search' | 'fetch' | 'lookup' | 'judge' | 'report';
    /** In words. It may hold text from sources. */
    message: string;
    /** Of the phase, where that is known; for `model`, bytes of a download. */
    done?: number;
    total?: number;
    spend: Spend;
}

/** What every run tells beside its claims. */
export declare interface RunRecord {
    sources: EvidenceSource[];
    capabilities: Capabilities;
    spend: Spend;
    /** All that was missing or failed: a search, the model, a page. */
    warnings: string[];
}

/** A service that knows about papers. */
export declare type ScholarService = 'crossref' | 'openalex' | 'arxiv' | 'doi';

/** The leads, and whatever failed. No leads and no faults means that nothing matched. */
export declare interface SearchAnswer {
    leads: Lead[];
    faults: {
        provider: string;
        reason: string;
    }[];
}

/** One place to search. */
export declare type SearchChoice = SearchService | {
    folder: string;
} | SearchProvider | SearchFunction;

/** A search of the caller's own. A result that has `text` is a document that needs no fetch. */
export declare type SearchFunction = (query: string, options: Omit<SearchRequest, 'query'>) => Promise<readonly {
    url?: string;
    id?: string;
    title?: string | null;
    snippet?: string | null;
    text?: string;
}[]>;

/** A document that matches a query. */
export declare interface SearchHit {
    /** The `id` it was added with; else its `url`; else `sha256`. For a fetched source, its address. */
    docId: string;
    /** Higher is better. Comparable only among the hits of one search. */
    score: number;
    title: string | null;
    url: string | null;
    /** The hash of the text that the offsets refer to. */
    sha256: string;
    /** The sentences that match best, or the opening if only the title matches: `text.slice(charStart, charEnd)`. */
    passage: string;
    charStart: number;
    charEnd: number;
}

/** Where to search; `false` for nowhere. */
export declare type SearchOption = SearchChoice | readonly SearchChoice[] | false;

/** The settings of {@link Store.search}. */
export declare interface SearchOptions extends StoreCallOptions {
    /** From 1 to 10,000. Default 10. */
    limit?: number;
}

/** A way to find sources. `search` gives failures as `faults`, and throws only `ABORTED`. */
export declare interface SearchProvider {
    readonly name: string;
    search(request: SearchRequest): Promise<SearchAnswer>;
}

/** One search. */
export declare interface SearchRequest {
    /** Plain words; nothing in it is an operator. */
    query: string;
    /** The BCP 47 tag of the query's language, such as `en` or `zh`. */
    language: string;
    limit: number;
    signal?: AbortSignal;
}

/** The services that can be searched. The first three need no key or address. */
export declare type SearchService = 'wikipedia' | 'openalex' | 'arxiv' | 'searxng' | 'tavily' | 'brave';

/** What one service said. `NOT_FOUND` from Crossref or OpenAlex means only that it has no record. */
export declare interface ServiceAnswer {
    service: ScholarService;
    status: 'FOUND' | 'NOT_FOUND' | 'UNCHECKED';
    /** Why it is `UNCHECKED`. */
    reason: string | null;
}

/** The base URLs of the services that are searched, or asked about papers and dates. */
export declare interface ServiceUrls {
    /** Default: `https://api.crossref.org`. */
    crossref?: string;
    /** Default: `https://api.openalex.org`. */
    openalex?: string;
    /** Default: `https://export.arxiv.org`. */
    arxiv?: string;
    /** Default: `https://doi.org`. */
    doi?: string;
    /** Default: `https://web.archive.org`. */
    wayback?: string;
    /** `{language}` stands for the language of the query. Default: `https://{language}.wikipedia.org`. */
    wikipedia?: string;
    /** Your SearXNG server. There is no default. */
    searxng?: string;
    /** Default: `https://api.tavily.com`. */
    tavily?: string;
    /** Default: `https://api.search.brave.com`. */
    brave?: string;
}

/** The result of `readSession(path, options?)`. */
export declare interface Session {
    path: string;
    /** The installation within which `header.id` is unique; `null` unless it was given or saved. */
    namespace: string | null;
    header: SessionHeader;
    title: string | null;
    parent: SessionParent | null;
    /** The number of leading events that were copied from the parent. */
    inheritedEvents: number;
    events: SessionEvent[];
    /** The full history, with what compaction has replaced. */
    messages: SessionMessage[];
    /** The messages that the model would be sent next; `null` if the extent of a replacement is unknown. */
    context: SessionMessage[] | null;
    toolCalls: SessionToolCall[];
    modelCalls: SessionModelCall[];
    /** Of the session's own calls: not the inherited ones, and not its subagents'. */
    usage: SessionUsage;
    /** Whether the log ends in an unfinished write, which is left out. */
    torn: boolean;
    notices: string[];
}

/** The result of `auditSession(path, options?)`. */
export declare interface SessionAudit {
    /**
     * True when no citation is wrong or unknown and the log is not torn. Answers that cite nothing pass too: `totals`
     * tells how much was shown to hold. Failures and unreturned calls do not bear on it.
     */
    ok: boolean;
    /** The outcome in a sentence or two. */
    summary: string;
    sessionId: string;
    /** The number of messages that were audited. */
    answers: number;
    citations: AuditedCitation[];
    totals: Record<AuditStatus, number>;
    /** Quotations too short to be evidence of anything, as scare quotes are. They are not listed. */
    shortQuotes: number;
    /** The subagents whose logs were read. */
    subagents: string[];
    /** What failed in one way at least twice with no success between. `seq` is that of the last time. */
    failures: (FailureFamily & {
        sessionId: string;
        seq: number;
    })[];
    unreturned: UnreturnedCall[];
    torn: boolean;
    /** What could not be looked at. */
    notices: string[];
}

/** Settings for `auditSession`. */
export declare interface SessionAuditOptions extends SessionOptions {
    /** Audit only the assistant message with this id. */
    messageId?: string;
    /** Audit only the messages from this `seq` on. Earlier results are still evidence. */
    since?: number;
    /** Audit this text, such as a report that the agent wrote, as if it were the next answer. */
    text?: string;
    /** Let only `READ` pass. Default `false`. */
    strict?: boolean;
}

/** The result of `sessionCost(path, options?)`. Nothing that a session inherited is counted. */
export declare interface SessionCost {
    /** False if there is a warning. */
    ok: boolean;
    sessionId: string;
    path: string;
    title: string | null;
    /** With the subagents. */
    total: CostTally;
    /** Without them. */
    own: CostTally;
    /** Of the session's own calls. */
    byTurn: (CostTally & {
        turn: number;
    })[];
    /** With the subagents. */
    byModel: (CostTally & {
        provider: string;
        model: string;
    })[];
    /** Each subagent's own calls, at any depth. */
    bySubagent: (CostTally & {
        sessionId: string;
        parentId: string;
        title: string | null;
    })[];
    /** The 20 heaviest, those of subagents too. */
    toolResults: CostlyResult[];
    /** Of the session's own requests. Past 1,000, `points` has the largest of each run. */
    context: {
        window: number | null;
        peak: number;
        points: ContextPoint[];
    };
    compactions: CostCompaction[];
    /** Requests for titles and web searches, whose tokens DSH does not record. */
    unrecordedCalls: number;
    torn: boolean;
    warnings: string[];
}

/**
 * Where the tokens of a session and its subagents went. The logs are streamed, so they may have any size. Money is
 * given only for `options.prices`.
 */
export declare function sessionCost(path: string, options?: SessionCostOptions): Promise<SessionCost>;

/** Settings for `sessionCost`. */
export declare interface SessionCostOptions extends SessionOptions {
    /** By `provider/model`, by `model`, or under `*` for any. Without them no money is given. */
    prices?: Record<string, TokenPrices>;
}

/** One event, as DSH wrote it. A packed row gives one event for each of its chunks. */
export declare interface SessionEvent {
    type: string;
    /** Its position in the log, from 0. Converting a log to another format changes it. */
    seq: number;
    time?: number;
    data: unknown;
    surfaceOp?: unknown;
    sourceEventSeqs?: unknown;
}

/** The first line of a log, as DSH wrote it. */
export declare interface SessionHeader {
    /** The log's format, from 0 to 4. */
    version: number;
    /** Unique only within one installation. */
    id: string;
    /** In milliseconds since 1970. */
    createdAt?: number;
    cwd?: string;
    /** The session that this one was forked from or spawned by. */
    parentSession?: string;
    origin?: string;
    delegationDepth?: number;
    seedLength?: number;
    isSeeded?: boolean;
    agentPreset?: string;
}

/** The result of `listSessions(options?)`. */
export declare interface SessionList {
    folder: string;
    /** The sessions whose parent is not in the folder, newest first. */
    sessions: ListedSession[];
    unreadable: {
        path: string;
        code: string;
        reason: string;
    }[];
}

/** A message that entered the model's context. */
export declare interface SessionMessage {
    id: string | null;
    seq: number;
    time: number | null;
    turn: number | null;
    /** As in the log. Before format 4 a tool result has the role `user`. */
    role: string;
    author: MessageAuthor;
    /** As in the log. */
    source: Record<string, unknown>;
    /** The session that sent it, if its log was found. `source.senderSessionId` has the id in any case. */
    sender: string | null;
    /** Its text blocks, without reasoning. */
    text: string;
    /** Its blocks. Those of a tool result are unwrapped, as in format 4. */
    content: Record<string, unknown>[];
    /** Whether it was copied from the parent session. */
    inherited: boolean;
    /**
     * For a summary or a pruned result: the messages that it replaces (`null` if the log does not show which), and the
     * `compaction/summary` or `compaction/prune` event that accounts for it.
     */
    replaces: {
        seqs: number[] | null;
        compactionSeq: number | null;
    } | null;
    /** The `seq` of the message that took its place. */
    replacedBy: number | null;
    /** Messages are sent in the order of this number. */
    position: number;
}

/** One request to a model. */
export declare interface SessionModelCall {
    /** The provider's response id or, where the log has none, a stable one that starts with `derived:`. */
    id: string;
    /** The position of the last event that speaks of it. */
    seq: number;
    /** An `attempt` gave no message: it failed, was cut off, or is still running. */
    kind: 'answer' | 'attempt' | 'summary';
    turn: number;
    step: number;
    provider: string;
    model: string;
    /** `null` if the provider reported none. */
    usage: SessionUsage | null;
    inherited: boolean;
}

/** Settings for all work on sessions. */
export declare interface SessionOptions {
    /** Where a session that is named by its id is looked for. Default: `DSH_HOME`, else `~/.dsh`. */
    home?: string;
    signal?: AbortSignal;
}

/** Where a session came from. */
export declare interface SessionParent {
    id: string;
    /** A subagent that starts from a copy of the conversation is a `subagent` with inherited events. */
    relation: 'fork' | 'subagent';
    /** `null` if its log was not found. */
    path: string | null;
    /** Whether its log was read, and has the inherited events at the same positions. */
    prefixLinked: boolean;
}

/** One line of an export. `docs/session-export.md` describes each type. */
export declare interface SessionRecord {
    type: string;
    [field: string]: unknown;
}

/** A tool call that the model asked for. */
export declare interface SessionToolCall {
    id: string;
    name: string;
    /** The JSON text that the model wrote, which may be malformed. */
    arguments: string;
    /** The position of the request. */
    seq: number;
    time: number | null;
    /** Whether DSH began to run it. */
    started: boolean;
    /** Absent if none came, or if `ambiguous`. */
    result?: SessionToolResult;
    /** Whether a result could be this call's or another's with the same id. */
    ambiguous: boolean;
    /** The calls that a Code Mode program made. */
    nested: SessionToolCall[];
    inherited: boolean;
}

/** What a tool returned, before any pruning. */
export declare interface SessionToolResult {
    text: string;
    isError: boolean;
    seq: number;
    time: number | null;
    /** Such as `FS_NOT_FOUND`, or `TOOL_OUTCOME_UNKNOWN` in a result that DSH made up after a crash. */
    errorCode: string | null;
}

/** Token counts. `inputTokens` leaves out cached input, and `reasoningTokens` is part of `outputTokens`. */
export declare interface SessionUsage {
    inputTokens: number;
    outputTokens: number;
    cacheReadTokens: number;
    cacheWriteTokens: number;
    reasoningTokens: number;
}

/** All that a configuration file may hold. */
export declare interface Settings extends Config, ResearchConfig {
}

/** A passage that two documents share; in a rewrite its sides differ in some words. Offsets are UTF-16, end exclusive. */
export declare interface SharedSpan {
    fromStart: number;
    fromEnd: number;
    toStart: number;
    toEnd: number;
    /** The opening of the span, in the words of `from`. */
    text: string;
}

/** A file that was come across and is not a source, such as a picture in a folder or the report itself. */
export declare interface SkippedFile {
    id: string;
    reason: string;
}

/** A document read from bytes. Its line ends are `\n`, however it was saved. */
export declare interface Source extends Document {
    /** `null` if the bytes are in no format that can be read. */
    format: SourceFormat | null;
    /** The main text, without front matter or a page's menus. Empty when `failure` is set. */
    text: string;
    /** All visible text. Every paragraph of `text` stands in it verbatim. */
    fullText: string;
    /** The `contentHash` of `text`. */
    sha256: string;
    /** The `contentHash` of `fullText`. */
    fullTextSha256: string;
    /** SHA-256 of the bytes as they were read. */
    bytesSha256: string;
    author: string | null;
    /** ISO 8601, in the document's own offset. */
    publishedAt: string | null;
    date: SourceDate;
    /** The address that the page gives as its own. */
    canonicalUrl: string | null;
    /** Where a page without text of its own sends the browser at once. It is kept when `failure` is set. */
    refreshUrl: string | null;
    /** The document's own DOI, bare and in lower case; never one that it only mentions. */
    doi: string | null;
    /** The document's own arXiv id, without a version. */
    arxivId: string | null;
    /** The document's own PubMed id. */
    pmid: string | null;
    /** The journal or conference that the document declares. */
    venue: string | null;
    /** The kind that the document declares, as written: `NewsArticle`, `research-article`, `Retraction`. */
    articleType: string | null;
    siteName: string | null;
    /** The news agencies that a byline, dateline or source line credits. A mention is no credit. */
    wireCredits: string[];
    /** Empty unless the format has pages. */
    pages: SourcePage[];
    /** What made the text. Another version may give other offsets for the same bytes. */
    extractor: {
        name: string;
        version: string;
    } | null;
    /** Links in the main text. */
    outboundUrls: string[];
    /** Links to local files, as written, in a document without a `url`. */
    linkedPaths: string[];
    /** The absolute path, if it came from a file. */
    path?: string;
    /** ISO 8601: when it was last fetched or found unchanged, if it came from the network. */
    fetchedAt?: string;
    /** The other texts that the store has had for its address, the latest first. */
    earlierCopies?: {
        fullTextSha256: string;
        fetchedAt: string;
    }[];
    /** The WHATWG name of the encoding, or `UTF-32LE` or `UTF-32BE`. */
    encoding: string | null;
    /** What the file shows that its text lacks, such as scanned pages. A quotation that is not found may lie there. */
    incomplete: string | null;
    failure: SourceFailure | null;
    /** What could not be understood, such as an ambiguous date. */
    warnings: string[];
}

/** The result of `checkSource(location, options?)`. */
export declare interface SourceCheck {
    /** True when the source was read and is not retracted. It says nothing of the score. */
    ok: boolean;
    /** All that is known of the source, without its texts. */
    source: Omit<Source, 'text' | 'fullText'> & {
        id: string;
        chars: number;
    };
    /** For a source that could not be read, this rests on its address and record alone. */
    credibility: Credibility;
    /** `null` unless the source has a DOI, an arXiv id or a PubMed id, and look-ups are on. */
    paper: Omit<CheckedPaper, 'place' | 'sourceId'> | null;
}

/** Settings for `checkSource`. A `reputation` takes the place of the `ratings` files. */
export declare interface SourceCheckOptions extends LoadOptions, CredibilityOptions {
}

/** What `publishedAt` rests on. Statements that conflict with it are named in `warnings`. */
export declare interface SourceDate {
    /** `none` exactly when `publishedAt` is `null`. */
    confidence: 'high' | 'medium' | 'low' | 'none';
    /** The statement that was chosen comes first. */
    evidence: DateEvidence[];
    /** ISO 8601: the last change that the document declares. */
    modifiedAt: string | null;
}

/** A source that could not be read is never evidence and never an origin. */
export declare interface SourceFailure {
    code: SourceFailureCode;
    /** The cause in words. */
    reason: string;
}

/** Why a source gave no text to check against. Later releases add codes and never change one. */
export declare type SourceFailureCode = FetchFailureCode | 'BINARY' | 'BLOCKED' | 'DAMAGED' | 'ENCRYPTED' | 'ERROR_PAGE' | 'FILE_NOT_FOUND' | 'FILE_UNREADABLE' | 'HASH_MISMATCH' | 'INPUT_TOO_LARGE' | 'NO_SUCH_PAPER' | 'NO_TEXT' | 'NOT_IN_STORE' | 'OUTSIDE_WORKSPACE' | 'PAYWALL' | 'SCANNED' | 'SCRIPT_SHELL' | 'TIMEOUT' | 'TRUNCATED' | 'UNSUPPORTED';

/** The formats that can be read. */
export declare type SourceFormat = 'text' | 'markdown' | 'html' | 'pdf' | 'docx';

/** A document, a URL, a DOI, an arXiv id as `arXiv:…`, or the path of a file or folder. */
export declare type SourceInput = Document | string;

/** What sort of source something is. Later releases add kinds and never change one. */
export declare type SourceKind = 'flagship' | 'peer-reviewed' | 'official' | 'wire' | 'reference' | 'news' | 'preprint' | 'scholarly' | 'institution' | 'trade' | 'wiki' | 'unknown' | 'press-release' | 'aggregator' | 'blog' | 'forum' | 'social' | 'satire';

/** Where a page lies in `fullText`. Offsets are UTF-16, end exclusive. */
export declare interface SourcePage {
    /** Counted from 1. */
    number: number;
    charStart: number;
    charEnd: number;
}

/** One source of a check or comparison, without its text. */
export declare interface SourceSummary {
    /** The document's `id`; for a file its path, relative to `baseDir` if it lies there, with `/` between folders. */
    id: string;
    title: string | null;
    url: string | null;
    /** As the source or the caller gives it; ISO 8601. */
    publishedAt: string | null;
    /** The hash under which the store keeps the main text. `null` for a source that was not read. */
    sha256: string | null;
    fetchedAt: string | null;
    failure: SourceFailure | null;
    incomplete: string | null;
    warnings: string[];
}

/** What a run has used. */
export declare interface Spend {
    timeMs: number;
    modelCalls: number;
    inputTokens: number;
    outputTokens: number;
    /** True when a server gave no token count for some call. */
    estimated: boolean;
    searches: number;
    fetches: number;
}

/** What was read of one set. */
export declare interface SplitSummary {
    files: number;
    rows: number;
    /** The columns or keys whose text was compared. */
    fields: string[];
}

/**
 * Texts by hash, fetched sources, cached answers, checked claims and a search, in one SQLite file that processes may share.
 * Operations run off the event loop in the order of the calls, and each write is all or nothing.
 */
export declare interface Store {
    /** Absolute, or `':memory:'`. */
    readonly path: string;
    /** Keeps documents and makes them searchable. One with a known id takes its place; the earlier text stays. */
    add(documents: readonly StoreDocument[], options?: StoreCallOptions): Promise<AddResult>;
    /** The best documents for some words, each once. Nothing in `query` is an operator. */
    search(query: string, options?: SearchOptions): Promise<SearchHit[]>;
    /** Claims that were checked before, with their quotes and sources. An empty query gives the latest. */
    recall(query: string, options?: RecallOptions): Promise<RecalledClaim[]>;
    /** The text with this `contentHash`, checked against it; `null` if it is not kept. */
    getText(sha256: string, options?: StoreCallOptions): Promise<string | null>;
    /**
     * Keeps a source under the URL or DOI that was asked for, and makes it searchable. `fetchedAt` defaults to now.
     * Gives `false`, and leaves the source kept before in place, if this one has a `failure` or was fetched earlier.
     */
    putSource(address: string, source: Source, options?: Partial<FetchFacts> & StoreCallOptions): Promise<boolean>;
    /** The latest source for a URL or DOI; `null` if there is none. */
    getSource(address: string, options?: StoreCallOptions): Promise<StoredSource | null>;
    /** Keeps a JSON value, such as a service's answer. Each `kind` has its own keys. */
    putRecord(kind: string, key: string, value: unknown, options?: StoreCallOptions): Promise<void>;
    /** The value under a key; `null` if there is none, or if it is older than `maxAgeMs`. */
    getRecord(kind: string, key: string, options?: StoreCallOptions & {
        maxAgeMs?: number;
    }): Promise<StoredRecord | null>;
    stats(options?: StoreCallOptions): Promise<StoreStats>;
    /** Removes entries and shrinks the file. A citation of a removed text can no longer be checked against it. */
    prune(options: PruneOptions): Promise<PruneResult>;
    /** Reads the whole file and hashes every text again. Throws `STORE_DAMAGED` at the first fault. */
    verify(options?: StoreCallOptions): Promise<void>;
    /** Finishes the operations already called, then closes. A store left open does not keep Node alive. */
    close(): Promise<void>;
}

/** What every operation of a store takes. A write that was cancelled has changed nothing. */
export declare interface StoreCallOptions {
    signal?: AbortSignal;
}

/** How many of each thing. */
export declare interface StoreCounts {
    /** Searchable documents, fetched sources among them. */
    documents: number;
    /** Fetched sources. */
    sources: number;
    /** Distinct texts, earlier versions among them. */
    texts: number;
    records: number;
    /** Checked claims. */
    claims: number;
}

/** A document to keep. Every `Source` is one. */
export declare interface StoreDocument extends Document {
    /** Kept by its hash, and not searched. */
    fullText?: string | null;
    /** A document that has one is skipped. */
    failure?: object | null;
}

/** A JSON value kept under a key. */
export declare interface StoredRecord {
    value: unknown;
    /** Milliseconds since the epoch. */
    storedAt: number;
}

/** The latest source kept for an address. */
export declare interface StoredSource extends FetchFacts {
    source: Source;
}

/** The result of {@link Store.stats}. */
export declare interface StoreStats extends StoreCounts {
    path: string;
    formatVersion: number;
    /** The size of the file and its write-ahead log. */
    bytes: number;
}

/** A part of the question. */
export declare interface SubQuestion {
    id: string;
    text: string;
    status: 'open' | 'resolved' | 'weak' | 'contested' | 'exhausted';
    /** The claims that were tried as answers. */
    claimIds: string[];
    /** What is still lacking, in words; `null` once it is resolved. */
    gap: string | null;
}

/** The result of `matchTitle(entry, work)`. */
export declare interface TitleMatch {
    status: 'MATCH' | 'MISMATCH' | 'UNKNOWN';
    reason: string;
}

/** What a million tokens cost, in a currency of your choice. */
export declare interface TokenPrices {
    input: number;
    output: number;
    /** Needed only if the session has such tokens. */
    cacheRead?: number;
    cacheWrite?: number;
}

/** A call whose outcome the session never learnt. */
export declare interface UnreturnedCall {
    sessionId: string;
    seq: number;
    callId: string;
    name: string;
    /** Whether it began to run, and so may have had effects. */
    started: boolean;
}

/** What a server needs to tell whether a page has changed. */
export declare interface Validators {
    etag: string | null;
    /** The `Last-Modified` header as it was sent. */
    lastModified: string | null;
    /** The URL that gave them, after redirects. If it is set, they are sent to no other. */
    url?: string;
}

/**
 * How evidence stands to a claim.
 * - `SUPPORTED`: it entails the whole claim.
 * - `PARTIAL`: it entails some of it, or the claim is contested.
 * - `CONTRADICTED`: it says otherwise.
 * - `NEUTRAL`: it was read, and says nothing on the claim.
 * - `UNVERIFIED`: the claim could not be checked.
 */
export declare type Verdict = 'SUPPORTED' | 'PARTIAL' | 'CONTRADICTED' | 'NEUTRAL' | 'UNVERIFIED';

/** The result of `verifyText(text, options?)`. */
export declare interface Verification extends RunRecord {
    /**
     * True when there is a claim, every given source was read, and every claim is `SUPPORTED`, by a source that it cites
     * if it cites any, and is not `incomplete`.
     */
    ok: boolean;
    claims: Claim[];
    /** Opinions, questions and the like, which were not checked. */
    setAside: {
        text: string;
        charStart: number;
        charEnd: number;
        reason: string;
    }[];
    /** Of the cited sources. */
    lineage: Lineage;
    totals: {
        total: number;
        supported: number;
        partial: number;
        contradicted: number;
        neutral: number;
        unverified: number;
        /** Supported claims that no source which they cite was shown to support. */
        miscited: number;
    };
    summary: string;
}

/**
 * Checks one claim as it is worded, against `sources` or by searching for evidence on both sides. Its `notes` name all
 * that was missing or failed.
 * @throws `INVALID_ARGUMENT` or `ABORTED`
 */
export declare function verifyClaim(claim: string, options?: VerifyOptions): Promise<Claim>;

/** The settings of `verifyClaim` and `verifyText`. */
export declare interface VerifyOptions extends Omit<LoadOptions, 'onProgress' | 'judge' | 'search' | 'chat'> {
    /** Documents, paths and URLs. Given without `search`, they are the only evidence. */
    sources?: readonly SourceInput[];
    /** Default without `sources`: Wikipedia, OpenAlex and arXiv. */
    search?: SearchOption;
    /** Default: `chat` if there is one, else `'rules'`. */
    judge?: JudgeOption;
    /** Splits claims, plans searches and drafts the report. Default: `judge`, if that is a chat model. */
    chat?: ChatEndpoint | ChatModel;
    budget?: Budget;
    /** Search again although the store has fresh findings or a checkpoint. Default `false`. */
    fresh?: boolean;
    onProgress?: (progress: RunProgress) => void;
}

/**
 * Splits a Markdown or plain text into claims and checks each, first against the source that it cites. The text and
 * its copies are never evidence for it.
 * @throws `INVALID_ARGUMENT`, `INPUT_TOO_LARGE` or `ABORTED`
 */
export declare function verifyText(text: string, options?: VerifyTextOptions): Promise<Verification>;

/** The settings of `verifyText`. The last three mean what they do for `checkCitations`. */
export declare interface VerifyTextOptions extends VerifyOptions {
    reportPath?: string;
    reportUrl?: string;
    followLinks?: boolean;
}

/** How long a finding stays fresh: years, months or a day. */
export declare type Volatility = 'settled' | 'slow' | 'news';

/**
 * When the Wayback Machine first captured a URL with status 200. The address is at least that old; its text may be
 * younger. The archive is asked only if `options.wayback` is true, and never about a local or allow-listed host.
 * @throws `ABORTED` or `INVALID_ARGUMENT`
 */
export declare function waybackFirstSeen(url: string, options?: LookupOptions): Promise<FirstSeen>;

/** The record of a paper. Its texts come from strangers. */
export declare interface Work {
    /** In lower case. */
    doi: string | null;
    /** Without a version. */
    arxivId: string | null;
    pmid: string | null;
    title: string | null;
    /** Its title without the subtitle, in another language, or as another service has it. */
    otherTitles: string[];
    authors: string[];
    /** The journal, conference or preprint server. */
    venue: string | null;
    publisher: string | null;
    /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. */
    publishedAt: string | null;
    /** Crossref's name for it, such as `journal-article`, `proceedings-article` or `posted-content`. */
    type: string | null;
    /** Inferred from the type and venue: no service records that a review took place. */
    review: 'peer-reviewed' | 'preprint' | 'unknown';
    /** Of a preprint. The journal may have retracted it while the preprint stands. */
    publishedVersion: {
        doi: string | null;
        venue: string | null;
        standing: Work['standing'];
    } | null;
    landingUrl: string | null;
    openAccessUrl: string | null;
    /** The gravest notice in force. `clear` needs Crossref's record, which alone lists notices; else it is `unknown`. */
    standing: 'retracted' | 'withdrawn' | 'concern' | 'corrected' | 'clear' | 'unknown';
    notices: WorkNotice[];
    /** This is itself a notice about other papers, such as a retraction notice. */
    isNotice: boolean;
    /** The DOIs that it is a notice about. */
    noticeOf: string[];
}

/** Names a paper. Each may be written bare, with its prefix or as a URL. The first that is given counts. */
export declare interface WorkId {
    doi?: string | null;
    arxivId?: string | null;
    pmid?: string | null;
}

/**
 * The result of `lookupWork(id, options?)`. `NOT_FOUND` means that the identifier's own registry denies it. A DOI
 * that is registered, but that no service describes, is `FOUND` with a `title` of `null`.
 */
export declare type WorkLookup = {
    status: 'FOUND';
    work: Work;
    reason: null;
    services: ServiceAnswer[];
} | {
    status: 'NOT_FOUND' | 'UNCHECKED';
    work: null;
    reason: string;
    services: ServiceAnswer[];
};

/** Something that was published about a paper afterwards. */
export declare interface WorkNotice {
    kind: 'retraction' | 'partial-retraction' | 'withdrawal' | 'concern' | 'correction' | 'reinstatement';
    /** The DOI of the notice. */
    doi: string | null;
    /** ISO 8601, as exact as the record is. */
    date: string | null;
    /** Who says so, such as `crossref`, `retraction-watch`, `openalex`, `arxiv`, or `title` for a mark in the title. */
    source: string;
}

export { }
