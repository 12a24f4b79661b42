//! Which of some amounts add up to a payment.

/// Beyond this many, some selection fits any sum by chance.
const MOST_AMOUNTS: usize = 12;

/// The places of the amounts that make the total: all up to one of them, or else the only selection that does.
pub fn making(amounts: &[i64], total: i64) -> Option<Vec<usize>> {
    let mut sum = 0_i128;
    let runs_up = amounts.iter().position(|&amount| {
        sum += i128::from(amount);
        sum == total.into()
    });
    if let Some(last) = runs_up {
        return Some((0..=last).collect());
    }
    let amounts = &amounts[amounts.len().saturating_sub(MOST_AMOUNTS)..]
        .iter()
        .zip(amounts.len().saturating_sub(MOST_AMOUNTS)..)
        .collect::<Vec<_>>();
    let mut sums = vec![0_i128];
    for &(&amount, _) in amounts {
        sums.extend_from_within(..);
        let half = sums.len() / 2;
        sums[half..].iter_mut().for_each(|sum| *sum += i128::from(amount));
    }
    let mut fitting = (1..sums.len()).filter(|&selection| sums[selection] == total.into());
    let selection = fitting.next().filter(|_| fitting.next().is_none())?;
    Some(
        amounts
            .iter()
            .enumerate()
            .filter(|(bit, _)| selection >> bit & 1 == 1)
            .map(|(_, it)| it.1)
            .collect(),
    )
}
