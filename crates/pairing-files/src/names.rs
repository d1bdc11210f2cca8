//! The names and numbers of sections, boards and broadcasts.

use move_recorder::source_key;

/// The longest name of a section, in characters.
const LONGEST_NAME: usize = 50;

/// Board 3 of match 2 is board 203.
pub(crate) const BOARDS_OF_A_MATCH: u32 = 100;

/// A name that every system takes for a file or a folder, and that no spreadsheet takes for a formula.
pub fn safe_name(name: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let plain: String = name.replace(is_unsafe, "-").chars().take(LONGEST_NAME).collect();
    let plain =
        plain.trim_start_matches(['=', '+', '-', '@', '.', ' ']).trim_end_matches(['.', ' ']);
    let stem = plain.split('.').next().unwrap_or_default().to_lowercase();
    let is_port =
        stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        return format!("_{plain}");
    }
    plain.to_owned()
}

/// The name of the same tag for the other player: `BlackElo` for `WhiteElo`. Any other stays as it is.
pub fn other_side(tag: &str) -> String {
    match (tag.strip_prefix("White"), tag.strip_prefix("Black")) {
        (Some(rest), _) => format!("Black{rest}"),
        (_, Some(rest)) => format!("White{rest}"),
        _ => tag.to_owned(),
    }
}

/// What a message calls a board: `board 3`, or `Open board 3`.
pub fn board_name(section: &str, board: u32) -> String {
    format!("{section} board {board}").trim_start().to_owned()
}

pub(crate) fn number(noun: &str, value: &str) -> Result<u32, String> {
    let number = source_key(value).parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("`{value}` is no {noun} number"))
}

/// The number of a board, which in a team event is written `2.3`.
pub(crate) fn board_number(value: &str) -> Result<u32, String> {
    let of_team = || {
        let (tie, board) = value.split_once('.')?;
        let board = board.parse().ok().filter(|board| (1..BOARDS_OF_A_MATCH).contains(board))?;
        tie.parse::<u32>().ok()?.checked_mul(BOARDS_OF_A_MATCH)?.checked_add(board)
    };
    of_team().map_or_else(|| number("board", value), Ok)
}

/// The id of a round on lichess, from itself or from the address of the round or of one of its games.
pub fn lichess_id(value: &str) -> Result<String, String> {
    let path = value.split(['#', '?']).next().unwrap_or(value);
    let steps: Vec<_> = path.trim().trim_end_matches('/').split('/').collect();
    let kind = steps.iter().position(|step| ["broadcast", "study"].contains(step));
    let id = match steps[kind.unwrap_or(steps.len() - 1)..] {
        ["broadcast", "round", id, ..] | ["broadcast", _, _, id, ..] | ["study", id, ..] | [id] => {
            id
        }
        _ => {
            return Err(format!(
                "`{value}` is the whole broadcast; open its round, and copy that address"
            ));
        }
    };
    if id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        Ok(id.to_owned())
    } else {
        Err(format!("`{value}` is no id of a lichess round, which has 8 letters and digits"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_found_in_each_of_its_addresses() {
        for address in [
            "AbCd1234",
            " https://lichess.org/broadcast/city-open/round-1/AbCd1234/ ",
            "https://lichess.org/broadcast/city-open/round-1/AbCd1234#boards",
            "https://lichess.org/broadcast/city-open/round-1/AbCd1234/GameGame",
            "https://lichess.org/broadcast/-/-/AbCd1234?x=1",
            "https://lichess.org/broadcast/round/AbCd1234/edit",
            "lichess.org/study/AbCd1234/GameGame",
        ] {
            assert_eq!(lichess_id(address).as_deref(), Ok("AbCd1234"), "{address}");
        }
        let whole = lichess_id("https://lichess.org/broadcast/city-open/TourTour");
        assert!(whole.unwrap_err().contains("whole broadcast"));
    }
}
