//! Turns a matrix to its principal axes, and keeps the most important ones.
//!
//! A matrix library picks its order of operations by processor, which changes how floats are rounded. So it is
//! only given whole numbers, small enough that every product and sum is exact. The rest uses the basic
//! operations of IEEE 754 in a fixed order.

use ndarray::Array2;

use super::tensor::Matrix;
use crate::math;
use crate::table::layout::MAX_DIMENSIONS;

/// Values are scaled to 14 bits: the products of two, summed over 2^24 rows, fit the 53 bits of an `f64`.
const VALUE_RANGE: f64 = 16_384.0;
const AXIS_RANGE: f64 = 1_048_576.0;
const ROWS_AT_ONCE: usize = 2048;
const MAX_SWEEPS: usize = 24;
/// Axes count as perpendicular once their cosine is below this, which is far below the error of a byte.
const TOLERANCE: f32 = 1e-4;

pub(super) struct Projection {
    /// Brings the matrix's values into [`VALUE_RANGE`].
    scale: f64,
    /// A column per kept axis, the most important first.
    axes: Array2<f64>,
}

impl Projection {
    pub fn fit(matrix: &Matrix) -> Self {
        let largest = matrix.values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        let scale = VALUE_RANGE / f64::from(largest);
        let mut moments = Array2::<f64>::zeros((matrix.columns, matrix.columns));
        for block in whole_blocks(matrix, scale) {
            moments += &block.t().dot(&block);
        }
        let axes = eigenvectors(&moments);
        let shape = (matrix.columns, matrix.columns.min(MAX_DIMENSIONS));
        let axes = Array2::from_shape_fn(shape, |(row, axis)| whole(f64::from(axes[axis][row]) * AXIS_RANGE));
        Self { scale, axes }
    }

    pub fn dimensions(&self) -> usize {
        self.axes.ncols()
    }

    /// Calls `visit` with each row's coordinates on the kept axes, up to a common factor.
    pub fn apply(&self, matrix: &Matrix, mut visit: impl FnMut(&[f32])) {
        for block in whole_blocks(matrix, self.scale) {
            let product = block.dot(&self.axes);
            let values: Vec<f32> = product.iter().map(|value| (value / (VALUE_RANGE * AXIS_RANGE)) as f32).collect();
            values.chunks(self.dimensions()).for_each(&mut visit);
        }
    }
}

fn whole_blocks(matrix: &Matrix, scale: f64) -> impl Iterator<Item = Array2<f64>> {
    matrix.values.chunks(ROWS_AT_ONCE * matrix.columns).map(move |values| {
        Array2::from_shape_fn((values.len() / matrix.columns, matrix.columns), |(row, column)| {
            whole(f64::from(values[row * matrix.columns + column]) * scale)
        })
    })
}

fn whole(value: f64) -> f64 {
    f64::from((value + 0.5f64.copysign(value)) as i32)
}

/// The eigenvectors of a matrix of second moments, by falling eigenvalue. This is the one-sided Jacobi method:
/// pairs of rows are rotated until all are perpendicular, and each is then an eigenvector times its eigenvalue.
fn eigenvectors(moments: &Array2<f64>) -> Vec<Vec<f32>> {
    let largest = moments.diag().iter().fold(1.0, |largest: f64, &value| largest.max(value));
    let mut rows: Vec<Axis> = Vec::new();
    for (index, row) in moments.rows().into_iter().enumerate() {
        let mut values: Vec<f32> = row.iter().map(|value| (value / largest) as f32).collect();
        // Raising all eigenvalues leaves the eigenvectors as they are, and keeps those of a flat matrix defined.
        values[index] += 1.0;
        rows.push(Axis::new(values));
    }
    for _ in 0..MAX_SWEEPS {
        let mut rotated = false;
        let mut rest = rows.as_mut_slice();
        while let Some((first, others)) = rest.split_first_mut() {
            others.iter_mut().for_each(|second| rotated |= make_perpendicular(first, second));
            rest = others;
        }
        rows = rows.into_iter().map(|axis| Axis::new(axis.values)).collect();
        rows.sort_by(|left, right| right.square.total_cmp(&left.square));
        if !rotated {
            break;
        }
    }
    rows.into_iter().filter_map(|mut axis| math::normalise(&mut axis.values).then_some(axis.values)).collect()
}

struct Axis {
    values: Vec<f32>,
    /// The square of its length.
    square: f32,
}

impl Axis {
    fn new(values: Vec<f32>) -> Self {
        Self { square: math::dot(&values, &values), values }
    }
}

/// Rotates two axes in their plane. Returns false if they were perpendicular already.
fn make_perpendicular(first: &mut Axis, second: &mut Axis) -> bool {
    let overlap = math::dot(&first.values, &second.values);
    if overlap.abs() <= TOLERANCE * (first.square * second.square).sqrt() {
        return false;
    }
    let ratio = (second.square - first.square) / (2.0 * overlap);
    let tangent = ratio.signum() / (ratio.abs() + (1.0 + ratio * ratio).sqrt());
    let cosine = (1.0 + tangent * tangent).sqrt().recip();
    let sine = cosine * tangent;
    for (left, right) in first.values.iter_mut().zip(&mut second.values) {
        (*left, *right) = (cosine * *left - sine * *right, sine * *left + cosine * *right);
    }
    first.square -= tangent * overlap;
    second.square += tangent * overlap;
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cosines_survive_and_the_first_axes_carry_the_most() {
        let mut random = fastrand::Rng::with_seed(2);
        let columns = 12;
        let mut values = Vec::new();
        for _ in 0..200 {
            let (major, minor) = (random.f32() - 0.5, random.f32() - 0.5);
            let value = |column| major + 0.3 * minor * [1.0, -1.0][column % 2] + 0.02 * (random.f32() - 0.5);
            values.extend((0..columns).map(value));
        }
        let matrix = Matrix { values, columns };
        let mut turned = Vec::new();
        Projection::fit(&matrix).apply(&matrix, |row| turned.push(row.to_vec()));

        let cosine = |a: &[f32], b: &[f32]| math::dot(a, b) / (math::dot(a, a) * math::dot(b, b)).sqrt();
        for (row, turned_row) in matrix.values.chunks(columns).zip(&turned) {
            assert!((cosine(row, &matrix.values[..columns]) - cosine(turned_row, &turned[0])).abs() < 0.005);
        }
        let energy = |axis: usize| turned.iter().map(|row| row[axis] * row[axis]).sum::<f32>();
        assert!(energy(0) > 5.0 * energy(1) && energy(1) > 100.0 * energy(2));
    }
}
