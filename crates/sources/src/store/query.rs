//! The terms of a query, and what each is worth.

use ahash::AHashMap;
use ddr_core::Cancel;
use rusqlite::Transaction;

use super::error::Result;
use super::index;
use super::terms::{Analyzer, Shape, Token};

/// Distinct terms past this many are not looked up.
const MAX_LOOKUPS: usize = 1024;
/// The rarest of them are used, one for each bit of a [`TermSet`].
const MAX_TERMS: usize = TermSet::BITS as usize;
/// The worth of one character of a longer word.
const PART_WEIGHT: f64 = 0.3;

const ENGLISH_STOP_WORDS: &str = "a about also am an and any are as at be been being but by can could did do does for \
    from had has have he her his how i if in into is it its may me might my of on or our s shall she should so such t than \
    that the their them then there these they this those to us was we were what when where which while who whom why will \
    with would you your";
/// Characters that mostly stand between words.
const PARTICLES: &str = "的了和与與及或是在吗嗎呢吧のはがをにとでも";

/// Positions in [`Query::terms`].
pub(super) type TermSet = u128;

pub(super) struct Term {
    pub id: usize,
    /// Whether it makes a document a hit. One character of a longer word only raises a hit's score.
    pub finds: bool,
    /// The number of documents that hold it.
    pub documents: u32,
    pub weight: f64,
}

pub(super) struct Query {
    /// Those that find come first, and the rarest first among them.
    pub terms: Vec<Term>,
    /// The position in `terms` of an analyzer's term.
    pub positions: AHashMap<usize, usize>,
    /// For each term, those that follow it directly in the query.
    pub followers: Vec<TermSet>,
}

/// "WHO" and "US" are names.
fn is_stop_word(written: &str) -> bool {
    let acronym = written.len() > 1 && written.bytes().all(|byte| byte.is_ascii_uppercase());
    PARTICLES.contains(written) && written.chars().count() == 1
        || !acronym && ENGLISH_STOP_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(written))
}

/// The terms that carry meaning, in order, and whether each finds. A query of stop words keeps them.
fn meaningful(text: &str, tokens: &[Token]) -> Vec<(usize, bool)> {
    let stops = |token: &Token| is_stop_word(&text[token.bytes.clone()]);
    let joined = |pair: Option<&Token>, other: Option<&Token>| {
        pair.is_some_and(|pair| pair.shape == Shape::Pair) && !other.is_some_and(stops)
    };
    let mut kept = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !stops(token)) {
        let near = |step: isize| tokens.get(at.checked_add_signed(step)?);
        // "在线" is one word, but in "猫和狗" a particle parts two.
        let whole_pair = [near(-3), near(3)].iter().flatten().all(|far| far.shape != Shape::Pair);
        let paired = [near(-1), near(1)].iter().flatten().any(|next| next.shape == Shape::Pair);
        let part = joined(near(-1), near(-2)) || joined(near(1), near(2)) || paired && whole_pair;
        kept.push((token.term, token.shape != Shape::Single || !part));
    }
    if kept.is_empty() { tokens.iter().map(|token| (token.term, true)).collect() } else { kept }
}

/// The terms of `text` that make something a hit, up to [`MAX_LOOKUPS`] of them.
pub(super) fn finding_terms(text: &str) -> Vec<String> {
    let (mut analyzer, mut tokens) = (Analyzer::default(), Vec::new());
    analyzer.scan(text, |token| tokens.push(token));
    let finding = meaningful(text, &tokens).into_iter().filter(|&(_, finds)| finds);
    finding.take(MAX_LOOKUPS).map(|(term, _)| analyzer.term(term).to_owned()).collect()
}

impl Query {
    /// Terms that no document holds are left out.
    pub fn read(file: &Transaction, analyzer: &mut Analyzer, text: &str, total: f64, cancel: &Cancel) -> Result<Self> {
        let mut tokens = Vec::new();
        analyzer.scan(text, |token| tokens.push(token));
        let sequence = meaningful(text, &tokens);
        let mut distinct = AHashMap::<usize, bool>::new();
        for &(id, finds) in &sequence {
            if distinct.len() < MAX_LOOKUPS {
                *distinct.entry(id).or_default() |= finds;
            }
        }
        let mut terms = Vec::new();
        for (id, finds) in distinct {
            cancel.check()?;
            let documents = index::count(file, analyzer.term(id))?;
            let rarity = ((total + 1.0) / (f64::from(documents) + 0.5)).ln();
            if documents > 0 {
                terms.push(Term { id, finds, documents, weight: if finds { rarity } else { rarity * PART_WEIGHT } });
            }
        }
        terms.sort_by_key(|term| (!term.finds, term.documents, term.id));
        terms.truncate(MAX_TERMS);
        let positions: AHashMap<_, _> = terms.iter().enumerate().map(|(at, term)| (term.id, at)).collect();
        let mut followers = vec![0; terms.len()];
        let finding: Vec<_> = sequence.iter().filter(|(_, finds)| *finds).map(|(id, _)| positions.get(id)).collect();
        for pair in finding.windows(2) {
            if let [Some(&first), Some(&second)] = *pair {
                followers[first] |= 1 << second;
            }
        }
        Ok(Self { terms, positions, followers })
    }

    pub fn weight_of(&self, mut set: TermSet) -> f64 {
        let mut weight = 0.0;
        while set != 0 {
            weight += self.terms[set.trailing_zeros() as usize].weight;
            set &= set - 1;
        }
        weight
    }
}
