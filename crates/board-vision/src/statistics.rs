//! Small sums over lists of numbers.

/// The value that this share of the others lies below, or 0 if there are none.
pub(crate) fn quantile(values: &mut [f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let index = ((values.len() as f32 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(&mut values.into_iter().collect::<Vec<_>>(), 0.5)
}

/// The item with the highest score.
pub(crate) fn best<T>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f32,
) -> Option<(T, f32)> {
    let scored = items.into_iter().map(|item| {
        let score = score(&item);
        (item, score)
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The chances that some logits stand for.
pub(crate) fn softmax<const N: usize>(logits: [f32; N]) -> [f32; N] {
    let most = logits.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let odds = logits.map(|logit| (logit - most).exp());
    let sum: f32 = odds.iter().sum();
    odds.map(|odds| odds / sum)
}
