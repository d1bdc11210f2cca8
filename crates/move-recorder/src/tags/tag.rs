//! One PGN tag, with its value as the PGN standard wants it.

use jiff::Span;
use jiff::civil::{Date, date};

use crate::Score;

/// Tags whose spelling matters to other programs.
const KNOWN: [&str; 15] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "Board",
    "WhiteElo",
    "BlackElo",
    "WhiteFideId",
    "BlackFideId",
    "EventDate",
    "TimeControl",
    "GameId",
];

/// Spellings of a date that leave no doubt.
const DATE_FORMATS: [&str; 13] = [
    "%Y-%m-%d",
    "%Y-%b-%d",
    "%d-%b-%Y",
    "%d-%B-%Y",
    "%b-%d-%Y",
    "%B-%d-%Y",
    "%a-%d-%b-%Y",
    "%A-%d-%B-%Y",
    "%A-%B-%d-%Y",
    "%a-%b-%d-%Y",
    "%d-%b-%y",
    "%d-%B-%y",
    "%Y%m%d",
];

/// The years in which a game may have been played.
const YEARS: std::ops::Range<i16> = 1400..2200;
/// The days since 1900 that a spreadsheet's date of 1990 to 2079 is.
const SPREADSHEET_DAYS: std::ops::Range<i64> = 32_874..65_746;

/// A tag that cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidTag {
    /// This is no name.
    #[error("`{}` is no tag name, which has only letters, digits and underscores", .0.escape_debug())]
    Name(String),
    /// The tag with this name describes the moves.
    #[error("the {0} tag follows from --start and --variant")]
    Derived(String),
    /// The value of `Result` is none.
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *; or +/-, -/+, -/-, 0-0, 1/2-0 or 0-1/2")]
    Result,
}

/// A PGN tag. It parses from `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
    /// What is doubtful about the value, if anything.
    pub warning: Option<String>,
}

impl Tag {
    /// A tag from what a person or a spreadsheet wrote. A date becomes `YYYY.MM.DD`, and a whole number
    /// loses its decimals.
    pub fn new(name: &str, value: &str) -> Result<Self, InvalidTag> {
        let name = name.trim();
        let name = KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let mut warning = None;
        let value = match name {
            _ if !is_name => return Err(InvalidTag::Name(name.to_owned())),
            "FEN" | "SetUp" | "Variant" => return Err(InvalidTag::Derived(name.to_owned())),
            "Result" if value == "*" => value.to_owned(),
            "Result" => Score::from_loose(value).ok_or(InvalidTag::Result)?.to_string(),
            _ if name.ends_with("Date") => pgn_date(value).unwrap_or_else(|(written, doubt)| {
                warning = Some(format!("the {name} `{value}` {doubt}; write it as YYYY-MM-DD"));
                written
            }),
            _ if name.ends_with("Elo") || name.ends_with("FideId") => {
                whole_number(value).unwrap_or(value.to_owned())
            }
            "Round" | "Board" | "PlyCount" | "TimeControl" => {
                without_zero_decimals(value).to_owned()
            }
            _ => value.to_owned(),
        };
        Ok(Self { name: name.to_owned(), value, warning })
    }
}

impl std::str::FromStr for Tag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) =
            text.split_once('=').ok_or("expected NAME=VALUE, such as White=Anna")?;
        Self::new(name, value).map_err(|invalid| invalid.to_string())
    }
}

fn without_zero_decimals(value: &str) -> &str {
    match value.split_once(['.', ',']) {
        Some((whole, decimals))
            if whole.parse::<u64>().is_ok() && matches!(decimals, "0" | "00") =>
        {
            whole
        }
        _ => value,
    }
}

/// A whole number as a spreadsheet may write it: `1850.0`, `1,850` or `1.85E+03`.
pub(super) fn whole_number(value: &str) -> Option<String> {
    let folded: String = value.trim().chars().map(boardwalk_text::fold).collect();
    let digits = without_zero_decimals(&folded);
    let mut groups = digits.split([',', '.', ' ', '\'']);
    let is_grouped =
        groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3);
    let plain = if is_grouped {
        digits.replace([',', '.', ' ', '\''], "")
    } else {
        digits.replace(',', ".")
    };
    let number = plain.parse::<f64>().ok()?;
    (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then(|| number.to_string())
}

/// A date as PGN has it; or else what to write, and what is the matter.
fn pgn_date(value: &str) -> Result<String, (String, &'static str)> {
    let folded: String = value.trim().chars().map(boardwalk_text::fold).collect();
    let is_partly_unknown = folded.contains('?') || folded.is_empty();
    if is_partly_unknown {
        return Ok(value.to_owned());
    }
    let fields = date_fields(&folded);
    let parse = |format: &str| {
        Date::strptime(format, &fields).ok().filter(|date| YEARS.contains(&date.year()))
    };
    let either = |formats: [&str; 2]| formats.into_iter().find_map(parse);
    let day_first = either(["%d-%m-%Y", "%d-%m-%y"]);
    // Dots are only used where the day comes first.
    let month_first = if folded.contains('.') { None } else { either(["%m-%d-%Y", "%m-%d-%y"]) };
    let number = fields.parse::<i64>().ok().or(folded
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .map(|days| days as i64));
    let found = match (DATE_FORMATS.into_iter().find_map(parse), day_first, month_first, number) {
        (Some(date), ..) => Some(date),
        (_, Some(one), Some(other), _) if one != other => {
            return Err((format!("{}.??.??", one.year()), "could have its day or its month first"));
        }
        (_, Some(date), ..) | (_, _, Some(date), _) => Some(date),
        (.., Some(year)) if i16::try_from(year).is_ok_and(|year| YEARS.contains(&year)) => {
            return Ok(format!("{year}.??.??"));
        }
        (.., Some(days)) if SPREADSHEET_DAYS.contains(&days) => {
            date(1899, 12, 30).checked_add(Span::new().days(days)).ok()
        }
        _ => None,
    };
    found
        .map(|date| date.strftime("%Y.%m.%d").to_string())
        .ok_or((value.to_owned(), "is no date that is known here"))
}

/// The words and numbers of a date, without any time of day, joined by hyphens.
fn date_fields(text: &str) -> String {
    let before_time = match text.find(':') {
        Some(colon) => {
            text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('T')
        }
        None => text,
    };
    let without_ordinal = |word: &str| match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
        suffix @ ("st" | "nd" | "rd" | "th") => word[..word.len() - suffix.len()].to_owned(),
        _ => word.to_owned(),
    };
    let words =
        before_time.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(without_ordinal).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_in_their_usual_spellings() {
        // Day 45366 of a spreadsheet is 74 days after day 45292, which is 1 January 2024.
        for value in [
            "2024.03.15",
            "2024-03-15",
            "2024/3/15",
            "15.03.2024",
            "15.3.24",
            "15/03/2024",
            "3/15/2024",
            "3/15/24",
            "15 March 2024",
            "March 15th, 2024",
            "15-Mar-24",
            "Fri, 15 Mar 2024",
            "20240315",
            "2024-03-15 00:00:00",
            "2024-03-15T18:30:00Z",
            "45366",
            "2024年3月15日",
        ] {
            let tag = Tag::new("date", value).unwrap();
            assert_eq!(
                (tag.name.as_str(), tag.value.as_str(), tag.warning),
                ("Date", "2024.03.15", None),
                "{value}"
            );
        }
    }

    #[test]
    fn a_doubtful_date_gets_a_warning() {
        for (value, written) in
            [("03/04/2024", "2024.??.??"), ("spring", "spring"), ("2024-02-30", "2024-02-30")]
        {
            let tag = Tag::new("Date", value).unwrap();
            assert_eq!((tag.value.as_str(), tag.warning.is_some()), (written, true), "{value}");
        }
    }

    #[test]
    fn only_numbers_lose_their_decimals() {
        for (name, value, written) in [
            ("WhiteElo", "1850.0", "1850"),
            ("WhiteElo", "1,850", "1850"),
            ("BlackFideId", "1.503014E+06", "1503014"),
            ("Round", "3.0", "3"),
            ("Round", "3.10", "3.10"),
            ("White", "2.0", "2.0"),
            ("Result", "0.5-0.5", "1/2-1/2"),
        ] {
            assert_eq!(Tag::new(name, value).unwrap().value, written);
        }
    }
}
