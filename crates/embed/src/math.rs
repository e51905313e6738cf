//! Arithmetic on vectors. Every sum has a fixed order, so results are the same on every machine.

/// Independent partial sums, which the compiler turns into vector instructions.
const LANES: usize = 16;

/// The dot product over the shorter length: the cosine, for vectors of length one.
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let length = left.len().min(right.len());
    let (left_chunks, left_rest) = left[..length].as_chunks::<LANES>();
    let (right_chunks, right_rest) = right[..length].as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum::<f32>()
}

/// Adds `weight` times `vector` to `sum`, over the shorter length.
#[inline]
pub fn add_scaled(sum: &mut [f32], weight: f32, vector: &[f32]) {
    for (total, value) in sum.iter_mut().zip(vector) {
        *total += weight * value;
    }
}

/// Scales a vector to length one. Returns false, and leaves it alone, if it has no direction.
pub fn normalise(vector: &mut [f32]) -> bool {
    let length = dot(vector, vector).sqrt();
    if !length.is_normal() {
        return false;
    }
    let factor = length.recip();
    vector.iter_mut().for_each(|value| *value *= factor);
    true
}

/// Appends a signed byte per dimension to `bytes`, and returns the factor that turns them back into the values.
pub(crate) fn quantise(vector: &[f32], bytes: &mut Vec<u8>) -> f32 {
    let step = vector.iter().fold(0.0, |largest: f32, value| largest.max(value.abs())) / f32::from(i8::MAX);
    let factor = if step.is_normal() { step.recip() } else { 0.0 };
    bytes.extend(vector.iter().map(|value| ((value * factor + 0.5f32.copysign(*value)) as i8).cast_unsigned()));
    step
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantising_keeps_cosines() {
        let mut random = fastrand::Rng::with_seed(1);
        for dimensions in [3, 16, 50, 256] {
            let [left, right] = [(); 2].map(|()| {
                let mut vector: Vec<f32> = (0..dimensions).map(|_| random.f32() - 0.5).collect();
                assert!(normalise(&mut vector));
                vector
            });
            let mut stored = Vec::new();
            let step = quantise(&right, &mut stored);
            let mut restored: Vec<f32> = stored.iter().map(|byte| step * f32::from(byte.cast_signed())).collect();
            assert!(normalise(&mut restored));
            assert!((dot(&left, &restored) - dot(&left, &right)).abs() < 0.01);
            assert!(dot(&right, &restored) > 0.999);
        }
    }

    #[test]
    fn a_vector_without_direction_matches_nothing() {
        assert!(!normalise(&mut [0.0, 0.0]));
        assert!(!normalise(&mut [f32::NAN, 1.0]));
        let mut stored = Vec::new();
        quantise(&[0.0, 0.0], &mut stored);
        assert_eq!(stored, [0, 0]);
    }
}
