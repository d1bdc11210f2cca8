//! Times, as logs write them.

/// The seconds that a number stands for. Unless it is known to be in `milliseconds`, its size
/// tells seconds since 1970 from their thousandths, millionths and billionths.
pub(super) fn from_number(text: &str, milliseconds: bool) -> Option<f64> {
    let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite())?;
    let per_second = match number {
        1e17.. => 1e9,
        1e14.. => 1e6,
        1e11.. => 1e3,
        _ if milliseconds => 1e3,
        _ => 1.0,
    };
    Some(number / per_second)
}

/// The seconds of a date of this century as a spreadsheet saves it: days since 1900, with a long
/// fraction for the time of day.
pub(super) fn from_spreadsheet(text: &str) -> Option<f64> {
    let days = from_number(text, false).filter(|days| (36_526.0..73_051.0).contains(days))?;
    (text.split_once(['.', ','])?.1.len() >= 5).then_some(days * 86_400.0)
}

/// The first `H:MM:SS` in some text, with any fraction, `PM` or UTC offset after it and any ISO
/// date before it, in seconds.
pub(super) fn find(text: &str) -> Option<f64> {
    let bytes = text.as_bytes();
    let number = |at: usize, len: usize| {
        let digits =
            bytes.get(at..at + len).filter(|digits| digits.iter().all(u8::is_ascii_digit))?;
        Some(digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0')))
    };
    text.match_indices(':').find_map(|(colon, _)| {
        let (minutes, seconds) =
            (number(colon + 1, 2)?, number(colon + 4, 2).filter(|_| bytes[colon + 3] == b':')?);
        let (start, mut hours) = [2, 1]
            .into_iter()
            .find_map(|len| Some((colon.checked_sub(len)?, number(colon - len, len)?)))?;
        let (mut end, mut fraction) = (colon + 6, 0.0);
        if matches!(bytes.get(end), Some(b'.' | b',')) {
            let len =
                bytes[end + 1..].iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
            // After a comma only three digits are a fraction; others are the next column.
            if bytes[end] == b'.' || len == 3 {
                fraction = number(end + 1, len)? as f64 / 10_f64.powi(len as i32);
                end += 1 + len;
            }
        }
        let offset = match (bytes.get(end), number(end + 1, 2), number(end + 4, 2)) {
            (Some(b'+'), Some(hours), Some(minutes)) => hours * 60 + minutes,
            (Some(b'-'), Some(hours), Some(minutes)) => -hours * 60 - minutes,
            _ => 0,
        };
        match bytes[end..].trim_ascii_start() {
            [b'A' | b'a', b'M' | b'm', ..] => hours %= 12,
            [b'P' | b'p', b'M' | b'm', ..] => hours = hours % 12 + 12,
            _ => {}
        }
        let date = start.checked_sub(11).and_then(|at| {
            Some(days_since_1970(number(at, 4)?, number(at + 5, 2)?, number(at + 8, 2)?))
        });
        Some(
            (((date.unwrap_or(0) * 24 + hours) * 60 + minutes - offset) * 60 + seconds) as f64
                + fraction,
        )
    })
}

fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    // With the year begun in March, the leap day comes last and the months follow a formula.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
}

#[cfg(test)]
mod tests {
    use super::*;

    // 1,741,442,531 is `date -u -d '2025-03-08 14:02:11' +%s`.
    #[test]
    fn every_spelling_gives_the_same_moment() {
        for text in [
            "2025-03-08 14:02:11.250 [DEBUG]",
            "at 2025/03/08T15:02:11,250+01:00",
            "2025-03-08 2:02:11.25 PM",
        ] {
            assert_eq!(find(text), Some(1_741_442_531.25), "{text}");
        }
        for text in ["1741442531.25", "1741442531250", "1741442531250000"] {
            assert_eq!(from_number(text, false), Some(1_741_442_531.25), "{text}");
        }
    }
}
