//! Who copied whom, and how many independent origins are left.
//!
//! `text` turns documents into words, `content` finds the pairs that share them, `links` adds what addresses and
//! links tell, and `graph` counts origins. Documents are first put in a canonical order, and every later step works
//! on positions in that order (ranks), so the result does not depend on the order of the input.

mod content;
mod corpus;
mod graph;
pub mod leakage;
mod links;
mod model;
mod spans;
#[cfg(test)]
mod tests;
mod text;

use self::corpus::Corpus;
pub use self::model::{Document, Doubt, Edge, EdgeKind, Lineage, Options, Origin, Period, SharedSpan};
use crate::pool::POOL;
use crate::{Cancel, Cancelled};

/// Finds the independent origins of `documents`, whose ids must be distinct.
///
/// # Errors
/// [`Cancelled`] once `cancel` is raised.
pub fn analyze(documents: &[Document], options: &Options, cancel: &Cancel) -> Result<Lineage, Cancelled> {
    POOL.install(|| {
        let corpus = Corpus::new(documents, options, cancel)?;
        let mut findings = content::find(&corpus)?;
        let loops = links::find(&corpus, &mut findings)?;
        findings.sort_by_key(|finding| (finding.edge.from, finding.edge.to, finding.edge.kind));
        let doubts = graph::doubts(&corpus, &findings)?;
        let (origins, members_capped) = graph::origins(corpus.len(), &findings);
        let edges = spans::resolve(&corpus, findings)?;
        let mut lineage = Lineage { origins, edges, loops, doubts, members_capped, empty: Vec::new() };
        lineage.renumber(|rank| corpus.entries[rank].position);
        lineage.empty = corpus.empty;
        Ok(lineage)
    })
}
