//! `model.safetensors`: a JSON table of tensors, and then their bytes.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::Error;

const FILE: &str = "model.safetensors";
const MAX_TABLE_BYTES: u64 = 16 << 20;

/// The open file. Tensors are read when they are asked for.
pub struct Weights {
    file: Mutex<File>,
    table: Value,
    data_start: u64,
    length: u64,
}

#[derive(Clone, Copy)]
enum Precision {
    Single,
    Half,
    Brain,
}

/// Where a tensor lies. It has been checked to lie within the file.
pub struct Tensor {
    precision: Precision,
    start: u64,
    count: usize,
}

fn fault(reason: impl std::fmt::Display) -> Error {
    Error::file(FILE, reason)
}

impl Precision {
    fn bytes(self) -> usize {
        if matches!(self, Self::Single) { 4 } else { 2 }
    }

    fn decode(self, bytes: &[u8]) -> Vec<f32> {
        let halves = bytes.as_chunks().0.iter().map(|&pair| u32::from(u16::from_le_bytes(pair)));
        match self {
            Self::Single => bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect(),
            Self::Half => halves.map(widen).collect(),
            Self::Brain => halves.map(|bits| f32::from_bits(bits << 16)).collect(),
        }
    }
}

/// A float16 as a float32. Multiplying by 2^112 moves the exponent to its new bias, for subnormals too.
fn widen(bits: u32) -> f32 {
    if bits & 0x7C00 == 0x7C00 {
        return f32::NAN;
    }
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * f32::from_bits((127 + 112) << 23)
}

impl Weights {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let status = fs::metadata(&path).map_err(fault)?;
        let foreign = || fault("it is not a whole safetensors file");
        if !status.is_file() {
            return Err(foreign());
        }
        let mut file = File::open(&path).map_err(fault)?;
        let mut size = [0; 8];
        file.read_exact(&mut size).map_err(|_| foreign())?;
        let size = Some(u64::from_le_bytes(size)).filter(|&size| size <= MAX_TABLE_BYTES).ok_or_else(foreign)?;
        let mut table = Vec::new();
        (&mut file).take(size).read_to_end(&mut table).map_err(fault)?;
        let table = serde_json::from_slice(&table).map_err(|_| foreign())?;
        Ok(Self { file: Mutex::new(file), table, data_start: size + 8, length: status.len() })
    }

    /// The first dimension of a tensor.
    pub fn rows(&self, name: &str) -> usize {
        self.table[name]["shape"][0].as_u64().and_then(|rows| usize::try_from(rows).ok()).unwrap_or_default()
    }

    pub fn locate(&self, name: &str, shape: &[usize]) -> Result<Tensor, Error> {
        let entry = self.table.get(name).ok_or_else(|| fault(format!("it has no tensor {name}")))?;
        if entry["shape"] != Value::from(shape) {
            return Err(fault(format!("{name} has the shape {}, where config.json implies {shape:?}", entry["shape"])));
        }
        let precision = match entry["dtype"].as_str() {
            Some("F32") => Precision::Single,
            Some("F16") => Precision::Half,
            Some("BF16") => Precision::Brain,
            _ => return Err(fault(format!("{name} has the type {}, not F32, F16 or BF16", entry["dtype"]))),
        };
        let place = || {
            let count = shape.iter().try_fold(1_usize, |count, &side| count.checked_mul(side))?;
            let start = entry["data_offsets"][0].as_u64()?.checked_add(self.data_start)?;
            let end = start.checked_add(count.checked_mul(precision.bytes())? as u64)?;
            (end <= self.length).then_some(Tensor { precision, start, count })
        };
        place().ok_or_else(|| fault(format!("it ends before {name} does, so it is incomplete")))
    }

    /// `count` values of a tensor, from its value number `first`.
    pub fn part(&self, tensor: &Tensor, first: usize, count: usize) -> Result<Vec<f32>, Error> {
        if first + count > tensor.count {
            return Err(fault("it has fewer words than tokenizer.json"));
        }
        let mut bytes = vec![0; count * tensor.precision.bytes()];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(tensor.start + (first * tensor.precision.bytes()) as u64)).map_err(fault)?;
        file.read_exact(&mut bytes).map_err(fault)?;
        Ok(tensor.precision.decode(&bytes))
    }

    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
        let tensor = self.locate(name, shape)?;
        self.part(&tensor, 0, tensor.count)
    }
}
