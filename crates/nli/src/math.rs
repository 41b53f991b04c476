//! Matrix products and the functions between them.

#![expect(clippy::inline_always, reason = "a helper must be compiled for the instruction set of its caller")]

use multiversion::multiversion;

const LANES: usize = 16;

/// A matrix that lies within a slice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    steps: (usize, usize),
}

fn fits(length: usize, rows: usize, columns: usize, step: usize) -> bool {
    rows > 0 && columns > 0 && columns <= step && (rows - 1) * step + columns <= length
}

impl<'a> View<'a> {
    /// Rows that start `step` values apart.
    pub fn new(values: &'a [f32], rows: usize, columns: usize, step: usize) -> Self {
        assert!(fits(values.len(), rows, columns, step), "a matrix lies outside its values");
        Self { values, rows, columns, steps: (step, 1) }
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, steps: (self.steps.1, self.steps.0), ..self }
    }
}

/// Writes `left * right` to `out`, whose rows start `step` values apart.
pub fn multiply(left: View, right: View, out: &mut [f32], step: usize) {
    assert!(left.columns == right.rows && fits(out.len(), left.rows, right.columns, step), "matrices do not fit");
    // SAFETY: `View::new` and the assertion above show that each matrix lies within its slice, and that the rows of
    // `out` do not overlap. `out` is borrowed mutably, so it aliases neither factor.
    unsafe {
        matrixmultiply::sgemm(
            left.rows,
            left.columns,
            right.columns,
            1.0,
            left.values.as_ptr(),
            left.steps.0.cast_signed(),
            left.steps.1.cast_signed(),
            right.values.as_ptr(),
            right.steps.0.cast_signed(),
            right.steps.1.cast_signed(),
            0.0,
            out.as_mut_ptr(),
            step.cast_signed(),
            1,
        );
    }
}

pub fn add(values: &mut [f32], others: &[f32]) {
    values.iter_mut().zip(others).for_each(|(value, other)| *value += other);
}

/// The sum of `term` over `values`, in an order that vectorises.
#[inline(always)]
fn sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &value)| *lane += term(value));
    }
    lanes.iter().sum::<f32>() + rest.iter().map(|&value| term(value)).sum::<f32>()
}

/// e^x for x up to 0, without a branch: a power of two times a Taylor series of the remainder. Below -60 it stays
/// level, which keeps later products clear of the slow subnormal numbers.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding 1.5 * 2^23 rounds to a whole number and leaves that number in the lowest bits.
    const ROUND: f32 = 12_582_912.0;
    let x = if x < -60.0 { -60.0 } else { x };
    let rounded = x * std::f32::consts::LOG2_E + ROUND;
    let rest = x - (rounded - ROUND) * std::f32::consts::LN_2;
    let terms = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let series = terms.iter().fold(1.0 / 720.0, |sum, term| sum * rest + term);
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

/// x times the normal distribution at x, with the error function of Abramowitz and Stegun, 7.1.26.
#[multiversion(targets("x86_64+avx2"))]
pub fn gelu(values: &mut [f32]) {
    for value in values {
        let z = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
        let t = 1.0 / (1.0 + 0.327_591_1 * z);
        let terms = [-1.453_152, 1.421_413_7, -0.284_496_74, 0.254_829_6, 0.0];
        let tail = 0.5 * terms.iter().fold(1.061_405_4, |sum, term| sum * t + term) * exp(-z * z);
        *value *= if *value < 0.0 { tail } else { 1.0 - tail };
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn softmax(row: &mut [f32]) {
    let greatest = row.iter().copied().fold(f32::MIN, f32::max);
    for value in &mut *row {
        *value = exp(*value - greatest);
    }
    let scale = 1.0 / sum(row, |value| value);
    for value in row {
        *value *= scale;
    }
}

/// Gives a row the mean 0 and the variance 1, and then a gain and a bias.
#[expect(clippy::cast_precision_loss, reason = "a row has a few thousand values at most")]
pub fn normalize(row: &mut [f32], gain: &[f32], bias: &[f32], epsilon: f32) {
    let count = row.len() as f32;
    let mean = sum(row, |value| value) / count;
    let scale = 1.0 / (sum(row, |value| (value - mean) * (value - mean)) / count + epsilon).sqrt();
    for ((value, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
        *value = (*value - mean) * scale * gain + bias;
    }
}
