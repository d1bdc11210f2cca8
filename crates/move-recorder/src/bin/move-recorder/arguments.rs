//! The command line.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use board_core::Setup;
use board_log::LogArguments;
use clap::{Parser, Subcommand};
use cli_support::CommonOptions;
use game_record::Action;
use move_recorder::footage::{Camera, Corners, Footage, Kind};
use move_recorder::review::Page;
use move_recorder::{
    Correction, Format, InvalidCorrection, Options, Orientation, ReadOptions, Recorder, Tag,
    TimeControl, Variant,
};
use same_file::Handle;

use crate::boards::Shape;
use crate::recording::Settings;
use crate::sources::{Source, sources};

const EXAMPLES: &str = "\
Examples:
  move-recorder game.mp4 --players Anna,Ben --clock 180+2 --output game.pgn
  echo '1. e4 e5 2. Nf3 *' | move-recorder boards - > game.txt
  move-recorder game.txt
  move-recorder game.txt --format pgn --tag White=Anna --tag Black=Ben
  move-recorder game.txt --repair --output game.pgn --review game.html";

/// Writes a chess game's record from snapshots of its board.
///
/// Give it a video, a folder of photographs, or a log. The boards of a log may be FENs, diagrams,
/// tables, JSON or bit masks: the shape is recognised.
#[derive(Debug, Parser)]
#[command(name = "move-recorder", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// The videos, photographs, folders of either, or logs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) files: Vec<PathBuf>,
    /// How to write the games [default: by the ending of --output; or fen for one photograph, pgn for other pictures, and record for logs]
    #[arg(long, value_name = "record|san|uci|pgn|json|fen")]
    format: Option<Format>,
    /// Write the games to this file, replacing it atomically
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The rules
    #[arg(long, value_name = "standard|chess960|atomic", default_value_t)]
    variant: Variant,
    /// The position from which games start
    #[arg(long, value_name = "FEN")]
    start: Option<String>,
    #[command(flatten)]
    log: LogArguments,
    /// How the boards are written: white, black (turned round), flipped (rank 1 first), mirrored
    /// (file h first), transposed or inverted (colours swapped); commas combine them
    #[arg(long, value_name = "WAY")]
    orientation: Option<Orientation>,
    /// Keep only this board of a feed that has several
    #[arg(long, value_name = "ID")]
    source: Option<String>,
    /// Record a webcam or a network stream live, until Ctrl-C
    #[arg(long, value_name = "DEVICE-OR-URL", conflicts_with = "files")]
    pub(crate) camera: Option<Camera>,
    /// List this computer's webcams, with the numbers that --camera takes
    #[arg(long, conflicts_with_all = ["files", "camera"])]
    pub(crate) list_cameras: bool,
    /// The board's corners a1, h1, h8 and a8 in the first picture [default: found]
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", allow_hyphen_values = true)]
    corners: Option<Corners>,
    /// Find the game that best explains an imperfect log, and say what is uncertain
    #[arg(long)]
    pub(crate) repair: bool,
    /// Correct a game: moves from a ply on (23=Nxe5) or by number ('2:12. Nxe5 dxe5'), its end before a ply
    /// (2:61=end), its result (2:result=1-0), or that it was none (2:drop); implies --repair
    #[arg(long = "fix", value_name = "[GAME:]PLY=MOVES", value_parser = Fix::parse)]
    pub(crate) fixes: Vec<Fix>,
    /// Write a page for checking the doubtful moves and the repairs
    #[arg(long, value_name = "PAGE.html")]
    pub(crate) review: Option<PathBuf>,
    /// Record a pipe or a growing file as it is written, until Ctrl-C
    #[arg(long)]
    pub(crate) follow: bool,
    /// Under --follow, how long an unanswered move must stand before it enters --output
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub(crate) settle: u32,
    /// A PGN tag for every game
    #[arg(long = "tag", value_name = "NAME=VALUE")]
    pub(crate) tag: Vec<Tag>,
    /// A table of tags: a column for each, and a row for each `game`, `file` or `source`
    #[arg(long, value_name = "FILE.csv")]
    pub(crate) tags: Option<PathBuf>,
    /// Two people who play each other: A is White in the first game, and the colours alternate
    #[arg(long, value_name = "A,B", value_parser = parse_players)]
    pub(crate) players: Option<[String; 2]>,
    /// Estimate the clock from the times of the moves: seconds a side, and seconds a move
    #[arg(long, value_name = "180+2")]
    pub(crate) clock: Option<TimeControl>,
    /// The number of files to repair at once; 0 is one a core
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) threads: usize,
    #[command(flatten)]
    pub(crate) common: CommonOptions,
    #[arg(skip)]
    sources: OnceLock<Vec<Source>>,
}

/// Names in PGN's own form hold commas, so a semicolon may part them instead.
fn parse_players(text: &str) -> Result<[String; 2], &'static str> {
    let names: Vec<_> =
        text.split(if text.contains(';') { ';' } else { ',' }).map(str::trim).collect();
    match names[..] {
        [first, second] if !first.is_empty() && !second.is_empty() => {
            Ok([first, second].map(str::to_owned))
        }
        _ => Err("expected two names, as in Anna,Ben or 'Berg, Anna;Cole, Ben'"),
    }
}

/// A `--fix`. One with a mistyped move is an error that leaves the others standing.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub(crate) text: String,
    pub(crate) correction: Result<Correction, InvalidCorrection>,
}

impl Fix {
    fn parse(text: &str) -> Result<Self, InvalidCorrection> {
        match text.parse() {
            Err(InvalidCorrection::Form) => Err(InvalidCorrection::Form),
            correction => Ok(Self { text: text.to_owned(), correction }),
        }
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// The inverse of recording: print every position of each game in a PGN file
    Boards {
        /// The games; - is standard input
        #[arg(value_name = "GAMES.pgn", default_value = "-")]
        file: PathBuf,
        /// How to write the boards
        #[arg(long = "as", value_enum, default_value_t)]
        shape: Shape,
        /// The rules of games that have no Variant tag
        #[arg(long, value_name = "standard|chess960|atomic", default_value_t)]
        variant: Variant,
    },
}

impl Arguments {
    pub(crate) fn format(&self) -> Format {
        let ending = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .map(|ending| ending.to_ascii_lowercase());
        self.format.unwrap_or(match ending.as_ref().and_then(|ending| ending.to_str()) {
            Some("pgn") => Format::Pgn,
            Some("json" | "jsonl") => Format::Json,
            Some("fen") => Format::Fen,
            _ if self.is_one_photograph() => Format::Fen,
            _ if self.has_footage() => Format::Pgn,
            _ => Format::Record,
        })
    }

    fn is_one_photograph(&self) -> bool {
        matches!(&self.files[..], [path] if self.has_footage() && Kind::of(path) == Some(Kind::Photograph))
    }

    /// The files, as footage and logs.
    pub(crate) fn sources(&self) -> &[Source] {
        self.sources.get_or_init(|| sources(&self.files))
    }

    /// The numbers of the games that fixes say were none.
    pub(crate) fn dropped_games(&self) -> Vec<u64> {
        let corrections = self.fixes.iter().filter_map(|fix| fix.correction.as_ref().ok());
        let dropped = corrections.filter(|correction| correction.action == Action::Discard);
        dropped.map(Correction::game).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether the options say how to write the games.
    pub(crate) fn has_format(&self) -> bool {
        self.format.is_some() || self.output_file().is_some()
    }

    pub(crate) fn is_repairing(&self) -> bool {
        self.repair || !self.fixes.is_empty() || self.has_footage()
    }

    pub(crate) fn has_footage(&self) -> bool {
        self.camera.is_some()
            || self.sources().iter().any(|source| matches!(source, Source::Footage(_)))
    }

    pub(crate) fn is_live(&self) -> bool {
        self.follow || self.camera.is_some()
    }

    /// The file for the games, unless they go to standard output.
    pub(crate) fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// How to read and record, or what is wrong with the options taken together.
    pub(crate) fn settings(&self) -> Result<Settings, String> {
        let mut read = ReadOptions::from(self.log.clone());
        read.encoding = self.common.encoding();
        read.source.clone_from(&self.source);
        let mut record = Options::default();
        record.variant = self.variant;
        record.start = self.start()?;
        record.orientation = self.orientation;
        record.repair = self.is_repairing();
        record.time_control = self.clock;
        record.corrections =
            self.fixes.iter().filter_map(|fix| fix.correction.clone().ok()).collect();
        Recorder::new(record.clone())
            .map_err(|invalid| format!("--start is no valid position: {invalid}"))?;
        if self.follow && self.files.len() > 1 {
            return Err("--follow takes one file".to_owned());
        }
        if self.follow && self.camera.is_none() && self.has_footage() {
            return Err("--follow takes a log; for live pictures, use --camera".to_owned());
        }
        if self.corners.is_some() && !self.has_footage() {
            return Err("--corners needs a video, photographs or --camera".to_owned());
        }
        self.check_outputs()?;
        Ok(Settings { read, record, corners: self.corners })
    }

    /// A placement alone has White to move, and the castling rights of its home squares.
    fn start(&self) -> Result<Option<Setup>, String> {
        let Some(text) = self.start.as_deref().map(str::trim) else { return Ok(None) };
        let mut setup = if text == "startpos" { Ok(Setup::default()) } else { text.parse() }
            .map_err(|error| format!("--start is no FEN: {error}"))?;
        if !text.contains([' ', '_']) {
            setup.castling_rights = self.variant.castling().home_rights(&setup.placement);
        }
        Ok(Some(setup))
    }

    /// Refuses to write over an input, under whatever name or link.
    fn check_outputs(&self) -> Result<(), String> {
        // Opening a named pipe would wait for its writer.
        let handle = |path: &Path| match path == Path::new("-") {
            true => Handle::stdin().ok(),
            false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        };
        for (option, path) in [("--output", &self.output), ("--review", &self.review)] {
            let Some((path, output)) = path
                .as_ref()
                .filter(|path| path.is_file())
                .and_then(|path| Some((path, handle(path)?)))
            else {
                continue;
            };
            if self
                .files
                .iter()
                .chain(&self.tags)
                .any(|input| handle(input).as_ref() == Some(&output))
            {
                return Err(format!("{option} {} would overwrite an input", path.display()));
            }
        }
        if let Some(path) = self.output_file().filter(|path| is_footage(path)) {
            return Err(format!(
                "--output {} would overwrite a picture or a video; name the file to write, as in --output games.pgn",
                path.display()
            ));
        }
        match &self.review {
            Some(path) if self.output.as_ref() == Some(path) => {
                Err("--output and --review name the same file".to_owned())
            }
            Some(path) if !may_replace(path) => Err(format!(
                "--review {} would overwrite a file that is no review page; name the page to write, as in --review page.html",
                path.display()
            )),
            _ => Ok(()),
        }
    }
}

fn is_footage(path: &Path) -> bool {
    path.is_file() && Footage::at(path).is_some()
}

/// Whether nothing but an earlier page would be lost.
fn may_replace(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = |head: &mut Vec<u8>| File::open(path)?.take(4096).read_to_end(head);
    !path.is_file() || read(&mut head).is_ok_and(|length| length == 0 || Page::begins(&head))
}
