//! `config.json`: the sizes of the network, and a check that it is the one kind that is implemented.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Error;

const FILE: &str = "config.json";
const MAX_JSON_BYTES: u64 = 64 << 20;
const MAX_SIZE: u64 = 8192;

pub struct Config {
    pub hidden: usize,
    pub inner: usize,
    pub heads: usize,
    pub layers: usize,
    /// Distances between tokens fall into this many classes on each side.
    pub buckets: usize,
    pub max_tokens: usize,
    pub epsilon: f32,
    pub labels: Vec<String>,
}

pub fn read_json(folder: &Path, file: &'static str) -> Result<Value, Error> {
    let path = folder.join(file);
    let status = fs::metadata(&path).map_err(|error| Error::file(file, error))?;
    if !status.is_file() || status.len() > MAX_JSON_BYTES {
        return Err(Error::file(file, "it is not a file of at most 64 MiB"));
    }
    let bytes = fs::read(&path).map_err(|error| Error::file(file, error))?;
    serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes))
        .map_err(|error| Error::file(file, format!("it is not JSON in UTF-8 ({error})")))
}

/// Refuses every setting that would change the computation.
fn require_deberta_v3(json: &Value) -> Result<(), Error> {
    let absent = Value::Null;
    let accepted = [
        ("model_type", vec![json!("deberta-v2")]),
        ("relative_attention", vec![json!(true)]),
        ("share_att_key", vec![json!(true)]),
        ("position_biased_input", vec![json!(false)]),
        ("norm_rel_ebd", vec![json!("layer_norm")]),
        ("pos_att_type", vec![json!(["p2c", "c2p"]), json!(["c2p", "p2c"]), json!("p2c|c2p"), json!("c2p|p2c")]),
        ("hidden_act", vec![json!("gelu"), absent.clone()]),
        ("pooler_hidden_act", vec![json!("gelu"), absent.clone()]),
        ("type_vocab_size", vec![json!(0), absent.clone()]),
        ("conv_kernel_size", vec![json!(0), absent.clone()]),
        ("max_relative_positions", vec![json!(-1), json["max_position_embeddings"].clone(), absent]),
    ];
    match accepted.iter().find(|(key, values)| !values.contains(&json[key])) {
        Some((key, _)) => {
            Err(Error::file(FILE, format!("only DeBERTa-v3 models can be run, and {key} is {}", json[key])))
        }
        None => Ok(()),
    }
}

impl Config {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let json = read_json(folder, FILE)?;
        require_deberta_v3(&json)?;
        let size = |key: &str| {
            let size = json[key].as_u64().filter(|size| (1..=MAX_SIZE).contains(size));
            size.and_then(|size| usize::try_from(size).ok())
                .ok_or_else(|| Error::file(FILE, format!("{key} must be a number from 1 to {MAX_SIZE}")))
        };
        #[expect(clippy::cast_possible_truncation, reason = "the network computes in single precision")]
        let config = Self {
            hidden: size("hidden_size")?,
            inner: size("intermediate_size")?,
            heads: size("num_attention_heads")?,
            layers: size("num_hidden_layers")?,
            buckets: size("position_buckets")?,
            max_tokens: size("max_position_embeddings")?,
            epsilon: json["layer_norm_eps"].as_f64().unwrap_or(1e-7) as f32,
            labels: (0..).map_while(|id: u32| json["id2label"][id.to_string()].as_str().map(str::to_owned)).collect(),
        };
        if config.labels.is_empty() {
            return Err(Error::file(FILE, "it has no id2label, so it is no classifier"));
        }
        if !config.hidden.is_multiple_of(config.heads) || config.buckets < 2 || config.buckets > config.max_tokens {
            return Err(Error::file(FILE, "its sizes do not fit each other"));
        }
        Ok(config)
    }
}
