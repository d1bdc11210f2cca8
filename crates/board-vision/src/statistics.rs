//! Averages that a few wild values do not move.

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

/// The median of some values, each with its weight.
pub(crate) fn weighted_median(values: impl IntoIterator<Item = (f32, f32)>) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut to_go = values.iter().map(|(_, weight)| weight).sum::<f32>() / 2.0;
    for (value, weight) in values {
        to_go -= weight;
        if to_go <= 0.0 {
            return value;
        }
    }
    0.0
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

/// 0 up to `low`, 1 from `high` on, and a straight line between.
#[inline]
pub(crate) fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
