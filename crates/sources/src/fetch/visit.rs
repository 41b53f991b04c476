//! One fetch: its redirects, each checked like the first URL, and its retries.

use std::time::Duration;

use reqwest::header::{self, HeaderValue};
use reqwest::{Client, RequestBuilder, Response};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::client::Route;
use super::cookies::Jar;
use super::dns::{Accept, Resolver};
use super::failure::{Failure, FailureKind};
use super::gate::Gate;
use super::guard::{Clearance, host_of};
use super::{Outcome, Request, body, retry};

const KEPT_HEADERS: [&str; 12] = [
    "cf-mitigated",
    "content-disposition",
    "content-language",
    "content-type",
    "date",
    "etag",
    "last-modified",
    "link",
    "retry-after",
    "x-amzn-waf-action",
    "x-rate-limit-interval",
    "x-rate-limit-limit",
];
const MAX_ERROR_PAGE_BYTES: usize = 512 * 1024;
const ERROR_PAGE_TIME: Duration = Duration::from_secs(2);
/// How long a proxied request waits for local DNS, which may be dead on a network that has a proxy.
const LOCAL_DNS_TIME: Duration = Duration::from_secs(2);

struct Visit<'a> {
    request: &'a Request,
    outcome: Outcome,
    cookies: Jar,
    time_left: Duration,
    retries: u32,
}

pub async fn fetch(request: Request) -> Outcome {
    let time_left = request.limits.time;
    let mut visit =
        Visit { request: &request, outcome: Outcome::default(), cookies: Jar::default(), time_left, retries: 0 };
    let failure = visit.follow().await.err();
    Outcome { failure, ..visit.outcome }
}

impl Visit<'_> {
    async fn follow(&mut self) -> Result<(), Failure> {
        self.outcome.url.clone_from(&self.request.url);
        let mut url = Url::parse(&self.request.url)
            .map_err(|error| FailureKind::InvalidUrl.because(format!("it is not a URL ({error})")))?;
        loop {
            self.outcome.url = without_credentials(&url);
            let next = self.persist(&url).await.map_err(|mut failure| {
                if !self.outcome.redirects.is_empty() {
                    failure.reason.insert_str(0, "after a redirect, ");
                }
                failure
            })?;
            let Some(next) = next else { return Ok(()) };
            self.check_call(&url, &next)?;
            let max = self.request.limits.redirects;
            if self.outcome.redirects.len() == max {
                let reason = format!("it redirects more than {max} times (maxRedirects)");
                return Err(FailureKind::TooManyRedirects.because(reason));
            }
            self.outcome.redirects.push(url.into());
            self.forget_answer();
            url = next;
        }
    }

    /// Refuses a redirect that would take a key or a body to another origin, or turn a POST into a GET.
    fn check_call(&self, from: &Url, to: &Url) -> Result<(), Failure> {
        let call = &self.request.call;
        let is_post = call.json.is_some();
        let why = if (is_post || !call.headers.is_empty()) && from.origin() != to.origin() {
            format!("to {}, where the request is not sent", to.origin().ascii_serialization())
        } else if is_post && !matches!(self.outcome.status, Some(307 | 308)) {
            "in a way that a POST cannot follow".to_owned()
        } else {
            return Ok(());
        };
        Err(FailureKind::Status.because(format!("{} redirects {why}", host_of(from))))
    }

    /// A GET or POST of `url`, with the headers of the call.
    fn begin(&self, client: &Client, url: &Url) -> RequestBuilder {
        let call = &self.request.call;
        let builder = match &call.json {
            Some(json) => client.post(url.clone()).header(header::CONTENT_TYPE, "application/json").body(json.clone()),
            None => client.get(url.clone()),
        };
        call.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value))
    }

    fn forget_answer(&mut self) {
        (self.outcome.status, self.outcome.headers, self.outcome.body) = Default::default();
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.outcome.headers.iter().find(|(kept, _)| *kept == name).map(|(_, value)| value.as_str())
    }

    /// Asks for one URL until it answers or the retries are used up. Gives the URL that it redirects to.
    async fn persist(&mut self, url: &Url) -> Result<Option<Url>, Failure> {
        let limits = self.request.limits;
        let clearance = self.request.guard.check(url)?;
        let gate = Gate::of(url, limits.per_host);
        loop {
            let turn = gate.enter(limits.interval).await;
            let started = Instant::now();
            let result = timeout(self.time_left, self.ask(url, clearance)).await;
            self.time_left = self.time_left.saturating_sub(started.elapsed());
            let mut failure = match result.unwrap_or_else(|_| Err(self.timed_out(url))) {
                Err(failure) if failure.passing => failure,
                result => return result,
            };
            let asked = self.header("retry-after").and_then(|wait| retry::requested_wait(wait, self.header("date")));
            let wait = retry::backoff(self.retries).max(asked.unwrap_or_default());
            if self.retries == limits.retries || wait >= self.time_left {
                failure.reason.extend(asked.map(|asked| format!(", and asks for a wait of {} s", asked.as_secs())));
                return Err(failure);
            }
            if asked.is_some() || self.outcome.status == Some(429) {
                gate.close_for(wait);
            }
            drop(turn);
            sleep(wait).await;
            self.time_left -= wait;
            self.retries += 1;
            self.forget_answer();
        }
    }

    fn timed_out(&self, url: &Url) -> Failure {
        let what = if self.outcome.status.is_some() { "did not finish its answer" } else { "did not answer" };
        let milliseconds = self.request.limits.time.as_millis();
        FailureKind::Timeout.because(format!("{} {what} within {milliseconds} ms (timeoutMs)", host_of(url)))
    }

    /// The client for `url`, and whether it uses a proxy.
    async fn client(&self, url: &Url, clearance: Clearance) -> Result<(Client, bool), Failure> {
        let Request { guard, hosts, proxies, extra_roots, .. } = self.request;
        let resolver = |accept| Resolver { hosts: hosts.clone(), accept };
        let proxy = proxies.select(url)?;
        let proxied = proxy.is_some();
        if let Some(name) = url.domain().filter(|_| proxied && clearance == Clearance::PublicOnly) {
            // The proxy resolves the name itself. A local answer can refuse the name, but the lack of one cannot.
            let answer = timeout(LOCAL_DNS_TIME, resolver(Accept::PublicOrFakeIp).addresses(name)).await;
            if let Ok(Err(failure @ Failure { kind: FailureKind::RefusedAddress, .. })) = answer {
                return Err(failure);
            }
        }
        let accept = match clearance {
            Clearance::PublicOnly if !proxied && guard.allow_fake_ip => Accept::PublicOrFakeIp,
            Clearance::PublicOnly if !proxied => Accept::Public,
            _ => Accept::Any,
        };
        Ok((Route { resolver: resolver(accept), proxy, extra_roots: extra_roots.clone() }.client().await?, proxied))
    }

    /// The conditional headers for `url`.
    fn conditions(&self, url: &Url) -> Vec<(header::HeaderName, HeaderValue)> {
        let known = &self.request.validators;
        let page = |url: &str| url.split('#').next().map(str::to_owned);
        let applies = known.url.as_deref().is_none_or(|own| page(own) == page(url.as_str()));
        [(header::IF_NONE_MATCH, &known.etag), (header::IF_MODIFIED_SINCE, &known.last_modified)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.as_ref().filter(|_| applies)?.parse().ok()?)))
            .collect()
    }

    /// One request and its answer.
    async fn ask(&mut self, url: &Url, clearance: Clearance) -> Result<Option<Url>, Failure> {
        let started = Instant::now();
        let (client, proxied) = self.client(url, clearance).await?;
        let conditions = self.conditions(url);
        let conditional = !conditions.is_empty();
        let mut builder = self
            .begin(&client, url)
            .header(header::USER_AGENT, &self.request.user_agent)
            .header(header::ACCEPT, &self.request.accept)
            .headers(conditions.into_iter().collect());
        builder = match &self.request.range {
            // A range counts the bytes as they are sent, so they must not be compressed.
            Some(range) => builder.header(header::RANGE, range).header(header::ACCEPT_ENCODING, "identity"),
            None => builder.header(header::ACCEPT_ENCODING, body::CODINGS),
        };
        if let Some(cookies) = self.cookies.header(url) {
            builder = builder.header(header::COOKIE, cookies);
        }
        let response = builder.send().await.map_err(|error| Failure::of_request(&error, host_of(url), proxied))?;
        self.note(url, &response);
        let limits = self.request.limits;
        match (response.status().as_u16(), response.headers().get(header::LOCATION)) {
            (301..=303 | 307 | 308, Some(location)) => return redirect(url, location).map(Some),
            (206, _) if self.request.range.is_none() => {
                return Err(FailureKind::Truncated.because("the server sent only a part of the body"));
            }
            (200..=206, _) => self.outcome.body = body::read(response, limits.bytes, limits.decompressed_bytes).await?,
            (304, _) if conditional => {}
            (407, _) if proxied => return Err(FailureKind::Proxy.because("the proxy wants a user name and password")),
            (status, _) => {
                let name = response.status().canonical_reason().map(|name| format!(" ({name})")).unwrap_or_default();
                let time = ERROR_PAGE_TIME.min(self.time_left.saturating_sub(started.elapsed()) / 2);
                let max = MAX_ERROR_PAGE_BYTES.min(limits.bytes);
                let page = timeout(time, body::read(response, max, max)).await;
                self.outcome.body = page.ok().and_then(Result::ok).unwrap_or_default();
                let failure =
                    FailureKind::Status.because(format!("{} answered with status {status}{name}", host_of(url)));
                return Err(failure.passing(retry::is_passing(status) && self.header("cf-mitigated").is_none()));
            }
        }
        Ok(None)
    }

    fn note(&mut self, url: &Url, response: &Response) {
        let values = |name| response.headers().get_all(name).iter();
        let last = |name| Some((name, String::from_utf8_lossy(values(name).next_back()?.as_bytes()).into_owned()));
        self.outcome.status = Some(response.status().as_u16());
        self.outcome.headers = KEPT_HEADERS.into_iter().filter_map(last).collect();
        for cookie in values("set-cookie").filter_map(|value| value.to_str().ok()) {
            self.cookies.store(url, cookie);
        }
    }
}

/// Where a `Location` header leads. Bytes outside ASCII go back as they came, whatever their encoding.
fn redirect(from: &Url, location: &HeaderValue) -> Result<Url, Failure> {
    let spell = |&byte: &u8| if byte.is_ascii() { char::from(byte).into() } else { format!("%{byte:02X}") };
    let mut to = from
        .join(&location.as_bytes().iter().map(spell).collect::<String>())
        .map_err(|error| FailureKind::InvalidUrl.because(format!("it redirects to what is not a URL ({error})")))?;
    if to.fragment().is_none() {
        to.set_fragment(from.fragment());
    }
    Ok(to)
}

fn without_credentials(url: &Url) -> String {
    let mut url = url.clone();
    // Both fail only for a URL that cannot have credentials.
    let _ = (url.set_username(""), url.set_password(None));
    url.into()
}
