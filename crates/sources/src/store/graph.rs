//! The evidence graph: checked claims, linked to their words and to the entities, passages, sources and origins in them.

use ahash::{AHashMap, AHashSet};
use ddr_core::Cancel;
use rusqlite::Transaction;

use super::Store;
use super::error::Result;
use super::query::finding_terms;
use super::terms::Analyzer;
use super::texts::Text;

/// The worth of a word that stands only in what surrounds a claim.
const CONTEXT_WEIGHT: f64 = 0.5;

/// A claim to keep. It takes the place of one with the same key.
#[derive(Debug)]
pub struct Finding {
    /// The claim's id, and what it was checked with.
    pub key: String,
    /// Its wording.
    pub claim: String,
    /// Other words by which it is found.
    pub context: String,
    /// The ids that it is linked to.
    pub nodes: Vec<String>,
    /// The positions of the texts that it cites, among those that come with it.
    pub texts: Vec<usize>,
    /// When it goes stale, in milliseconds since the epoch.
    pub expires_at: i64,
    /// All else, as JSON.
    pub fields: String,
}

/// What claims are looked up by.
#[derive(Debug)]
pub enum Lookup {
    /// Words of the claim or its context.
    Words(String),
    /// Ids that it is linked to.
    Nodes(Vec<String>),
    /// Nothing: every claim, the latest first, after skipping this many.
    All(u32),
}

fn term_node(term: &str) -> String {
    format!("#{term}")
}

fn links_of(analyzer: &mut Analyzer, finding: &Finding) -> AHashMap<String, f64> {
    let mut weights = AHashMap::new();
    for (text, weight) in [(&finding.context, CONTEXT_WEIGHT), (&finding.claim, 1.0)] {
        analyzer.scan(text, |token| {
            weights.insert(token.term, weight);
        });
    }
    let terms = weights.into_iter().map(|(term, weight)| (term_node(analyzer.term(term)), weight));
    terms.chain(finding.nodes.iter().map(|node| (node.clone(), 1.0))).collect()
}

/// Each claim that a node leads to, with the sum of its links. A link counts for more the rarer its node is.
fn score(file: &Transaction, nodes: &AHashSet<String>, fresh_at: i64, cancel: &Cancel) -> Result<Vec<(i64, f64)>> {
    let total: f64 = file.query_row("SELECT count(*) FROM claims", [], |row| row.get(0))?;
    let sql = "SELECT claim, weight, expires_at > ? FROM links JOIN claims ON id = claim WHERE node = ?";
    let mut query = file.prepare_cached(sql)?;
    let mut ordered: Vec<&String> = nodes.iter().collect();
    // The sums must not depend on the order of a hash set.
    ordered.sort_unstable();
    let mut scores = AHashMap::<i64, f64>::new();
    for node in ordered {
        cancel.check()?;
        let rows = query.query_map((fresh_at, node), |row| row.try_into())?;
        let links: Vec<(i64, f64, bool)> = rows.collect::<rusqlite::Result<_>>()?;
        let rarity = (total / links.iter().map(|link| link.1).sum::<f64>()).ln_1p();
        for (claim, weight, _) in links.into_iter().filter(|link| link.2) {
            *scores.entry(claim).or_default() += weight * rarity;
        }
    }
    let mut ranked: Vec<_> = scores.into_iter().collect();
    ranked.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    Ok(ranked)
}

impl Store {
    /// Keeps claims with the texts that they cite: all of them or none.
    ///
    /// # Errors
    /// Any [`super::Error`].
    pub fn put_findings(&mut self, findings: &[Finding], texts: Vec<String>, now: i64, cancel: &Cancel) -> Result<()> {
        let texts: Vec<Text> = texts.into_iter().map(Text::new).collect();
        let mut analyzer = Analyzer::default();
        let links: Vec<_> = findings.iter().map(|finding| links_of(&mut analyzer, finding)).collect();
        self.write(cancel, |file| {
            let text_ids = texts.iter().map(|text| text.put(file, now)).collect::<Result<Vec<_>>>()?;
            for (finding, links) in findings.iter().zip(&links) {
                cancel.check()?;
                file.prepare_cached("DELETE FROM claims WHERE key = ?")?.execute([&finding.key])?;
                let row = (&finding.key, now, finding.expires_at, &finding.fields);
                let id = file.prepare_cached("INSERT INTO claims VALUES (NULL, ?, ?, ?, ?)")?.insert(row)?;
                for text in finding.texts.iter().filter_map(|&at| text_ids.get(at)) {
                    file.prepare_cached("INSERT OR IGNORE INTO claim_texts VALUES (?, ?)")?.execute((id, text))?;
                }
                for (node, weight) in links {
                    file.prepare_cached("INSERT INTO links VALUES (?, ?, ?)")?.execute((node, id, weight))?;
                }
            }
            Ok(())
        })
    }

    /// The fields and score of the best claims that expire after `fresh_at`.
    ///
    /// # Errors
    /// Any [`super::Error`].
    pub fn findings(&mut self, by: &Lookup, fresh_at: i64, limit: u32, cancel: &Cancel) -> Result<Vec<(String, f64)>> {
        self.read(cancel, |file| {
            let nodes = match by {
                Lookup::Words(words) => finding_terms(words).iter().map(|term| term_node(term)).collect(),
                Lookup::Nodes(nodes) => nodes.iter().cloned().collect(),
                Lookup::All(skip) => {
                    let sql = "SELECT fields, 0.0 FROM claims WHERE expires_at > ? ORDER BY id DESC LIMIT ? OFFSET ?";
                    let mut query = file.prepare_cached(sql)?;
                    let rows = query.query_map((fresh_at, limit, skip), |row| row.try_into())?;
                    return Ok(rows.collect::<rusqlite::Result<_>>()?);
                }
            };
            let mut fields = file.prepare_cached("SELECT fields FROM claims WHERE id = ?")?;
            let best = score(file, &nodes, fresh_at, cancel)?.into_iter().take(limit as usize);
            best.map(|(id, score)| Ok((fields.query_row([id], |row| row.get(0))?, score))).collect()
        })
    }
}
