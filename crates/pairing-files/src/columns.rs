//! What the columns of a table hold.

/// The names of the board's column. Those that a player's starting number has too come last.
const BOARD: [&str; 20] = [
    "board",
    "Bo.",
    "Bo",
    "Bd",
    "Bd.",
    "Br.",
    "Br",
    "Brett",
    "Tisch",
    "Table",
    "Ech.",
    "Échiquier",
    "Mesa",
    "Tablero",
    "Bord",
    "Nr.",
    "Nr",
    "No.",
    "No",
    "#",
];
const PLAINLY_BOARD: usize = 15;

const WHITE: [&str; 9] =
    ["white", "weiß", "weiss", "blanc", "blancs", "blancas", "bianco", "wit", "brancas"];
const BLACK: [&str; 8] = ["black", "schwarz", "noir", "noirs", "negras", "nero", "zwart", "pretas"];
const RESULT: [&str; 7] = ["result", "res", "ergebnis", "erg", "résultat", "resultado", "uitslag"];
pub(crate) const ROUND: [&str; 5] = ["round", "rd", "runde", "ronde", "ronda"];

/// The columns that are no tags.
const OWN: [&str; 5] = ["round", "board", "source", "section", "lichess"];

/// The first line that has one of these is a header.
pub(crate) fn keys() -> Vec<&'static str> {
    BOARD.into_iter().chain(["source"]).collect()
}

/// A name without its case and its punctuation.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '#', "")
}

/// Whether a row is a header. One of pairings may have a player called Bo, but begins with a number.
pub(crate) fn is_header(cells: &[String]) -> bool {
    let first = cells.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|first| !first.starts_with(|c: char| c.is_ascii_digit()))
        && keys().iter().any(|key| cells.iter().any(|cell| cell.eq_ignore_ascii_case(key)))
}

/// What each column holds, as a row names it. One that is of no use has no name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) names: Vec<String>,
    header: Vec<String>,
    /// The header does not name the players' columns, and these are taken for them.
    guessed: Option<[usize; 2]>,
}

impl Columns {
    /// Of two columns with one name, the first is White's and the second Black's.
    pub(crate) fn new(header: &[String]) -> Self {
        let keys: Vec<_> = header.iter().map(|name| plain(name)).collect();
        let among = |words: &[&str]| {
            keys.iter().position(|key| words.iter().any(|word| plain(word) == *key))
        };
        let board = among(&BOARD[..PLAINLY_BOARD]).or(among(&BOARD));
        let name = |(index, key): (usize, &String)| {
            let side = if keys[..index].contains(key) { "Black" } else { "White" };
            let is_twice = keys.iter().filter(|other| *other == key).count() == 2;
            let letters =
                header[index].replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
            match key.trim_end_matches("player").trim_end_matches("name") {
                _ if Some(index) == board => "board".to_owned(),
                word if WHITE.contains(&word) => "White".to_owned(),
                word if BLACK.contains(&word) => "Black".to_owned(),
                word if RESULT.contains(&word) => "Result".to_owned(),
                word if ROUND.contains(&word) => "round".to_owned(),
                _ if !letters.starts_with(|c: char| c.is_ascii_alphabetic()) => String::new(),
                "no" | "nr" | "sno" | "pts" => String::new(),
                _ if !is_twice => letters,
                "" => side.to_owned(),
                "rtg" | "elo" | "rating" => format!("{side}Elo"),
                _ => format!("{side}{letters}"),
            }
        };
        let names = keys.iter().enumerate().map(name).collect();
        let mut columns = Self { names, header: header.to_vec(), guessed: None };
        columns.find_titles();
        columns
    }

    /// The unnamed column before a player's has the title.
    fn find_titles(&mut self) {
        for index in 1..self.names.len() {
            let is_unnamed = !self.header[index - 1].contains(char::is_alphabetic);
            if is_unnamed
                && self.names[index - 1].is_empty()
                && ["White", "Black"].contains(&self.names[index].as_str())
            {
                self.names[index - 1] = format!("{}Title", self.names[index]);
            }
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.iter().any(|column| column.eq_ignore_ascii_case(name))
    }

    /// Whether it has columns that may hold the players, and does not say which do.
    pub(crate) fn lacks_players(&self) -> bool {
        !self.has("White") && !self.names.iter().all(|name| name.is_empty() || is_own(name))
    }

    /// Takes the first two columns in which a row has a name for the players'.
    pub(crate) fn guess_players(&mut self, cells: &[String]) {
        // A title or a federation is short, and in capitals.
        let is_name = |cell: &str| {
            let letters = cell.chars().filter(|c| c.is_alphabetic());
            letters.clone().count() > 3 || letters.into_iter().any(|c| !c.is_uppercase())
        };
        let mut found = (0..self.names.len().min(cells.len()))
            .filter(|&index| !is_own(&self.names[index]) && is_name(&cells[index]));
        if let (Some(first), Some(second)) = (found.next(), found.next()) {
            self.names[first] = "White".to_owned();
            self.names[second] = "Black".to_owned();
            self.guessed = Some([first, second]);
            self.find_titles();
        }
    }

    /// What the header has above the columns that were guessed.
    pub(crate) fn guessed(&self) -> Option<[&str; 2]> {
        self.guessed.map(|columns| columns.map(|index| self.header[index].as_str()))
    }
}

fn is_own(name: &str) -> bool {
    OWN.contains(&name.to_lowercase().as_str())
}
