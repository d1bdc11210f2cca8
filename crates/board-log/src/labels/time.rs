//! Times, as logs write them.

use jiff::Timestamp;
use jiff::civil::Date;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while_m_n};
use nom::character::complete::{char, one_of, satisfy, space0};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

/// The seconds that a number stands for. Unless it is known to be in `milliseconds`, its size
/// tells seconds since 1970 from their thousandths, millionths and billionths.
pub(crate) fn from_number(text: &str, milliseconds: bool) -> Option<f64> {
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

/// Tells a spreadsheet's dates, which are days since 1900, from seconds. One number cannot show which it is, but
/// no boards come a hundredth of a second apart for long.
#[derive(Debug, Default)]
pub(crate) struct SerialDates {
    first: Option<f64>,
    last: f64,
    are_days: bool,
}

impl SerialDates {
    /// The seconds that the next time of a table stands for. Only their differences mean anything.
    pub(crate) fn seconds(&mut self, time: f64) -> f64 {
        const THIS_CENTURY: std::ops::Range<f64> = 36_526.0..73_051.0;
        let first = *self.first.get_or_insert(time);
        let step = time - std::mem::replace(&mut self.last, time);
        self.are_days |=
            THIS_CENTURY.contains(&first) && step > 0.0 && step < 0.01 && time - first < 0.25;
        if self.are_days { first + (time - first) * 86_400.0 } else { time }
    }
}

fn digits<'a>(least: usize, most: usize) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    take_while_m_n(least, most, |c: char| c.is_ascii_digit())
}

/// What follows the hours: the minutes and seconds, any fraction, `AM` or `PM`, and a UTC offset.
fn after_hours(input: &str) -> IResult<&str, (&str, Option<&str>, Option<&str>), ()> {
    // After a comma only three digits are a fraction; others are the next column.
    let fraction =
        alt(((char('.'), digits(1, 9)), terminated((char(','), digits(3, 3)), not(digits(1, 1)))));
    let rest = recognize((char(':'), digits(2, 2), char(':'), digits(2, 2), opt(fraction)));
    let half = preceded(space0, alt((tag_no_case("am"), tag_no_case("pm"))));
    let minutes = || preceded(opt(char(':')), digits(2, 2));
    let joined = recognize((one_of("+-"), digits(2, 2), opt(minutes())));
    let apart = preceded(char(' '), recognize((one_of("+-"), digits(2, 2), minutes())));
    let offset =
        terminated(alt((joined, apart)), not(satisfy(|c| c.is_ascii_alphanumeric() || c == ':')));
    (rest, opt(half), opt(offset)).parse(input)
}

/// The first `H:MM:SS` in some text, with any fraction, `PM` or UTC offset after it and any ISO
/// date before it, in seconds.
pub(crate) fn find(text: &str) -> Option<f64> {
    text.match_indices(':').find_map(|(colon, _)| {
        let (_, (rest, half, offset)) = after_hours(&text[colon..]).ok()?;
        let start =
            colon - text[..colon].bytes().rev().take(2).take_while(u8::is_ascii_digit).count();
        let hours: u8 = text[start..colon].parse().ok()?;
        let hours =
            half.map_or(hours, |half| hours % 12 + 12 * u8::from(half.eq_ignore_ascii_case("pm")));
        let date = start.checked_sub(11).and_then(|at| text.get(at..start - 1));
        let date =
            date.and_then(|date| date.replace(['/', '.', '_', ':'], "-").parse::<Date>().ok());
        // Without a date the time may be a duration, whose hours run past 23.
        let moment = format!(
            "{}T00{rest}{}",
            date.unwrap_or(Date::constant(1970, 1, 1)),
            offset.unwrap_or("Z")
        );
        Some(
            moment.parse::<Timestamp>().ok()?.as_duration().as_secs_f64()
                + 3600.0 * f64::from(hours),
        )
    })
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
            "2025-03-08T16:02:11.25+0200",
            "2025-03-08 09:02:11.25 -0500",
            "2025-03-08 15:02:11.25+01",
        ] {
            assert_eq!(find(text), Some(1_741_442_531.25), "{text}");
        }
        for text in ["1741442531.25", "1741442531250", "1741442531250000"] {
            assert_eq!(from_number(text, false), Some(1_741_442_531.25), "{text}");
        }
    }
}
