// What the browser stores, and what the page and its worker tell each other.

// The library's types, which `cargo xtask web` generates.
type Board = import("./generated/recorder").Board;
type Blindness = import("./generated/recorder").Blindness;
type Decision = import("./generated/recorder").Decision;
type Diagram = import("./generated/recorder").Diagram;
type Grid = import("./generated/recorder").Grid;
type Mending = import("./generated/recorder").Mending;
type Outline = import("./generated/recorder").Outline;
type Summary = import("./generated/recorder").Summary;
type Turn = import("./generated/recorder").Turn;
type View = import("./generated/recorder").View;

/** All that is kept of a sitting beside its entries. Every later release must open this form. */
interface Recording {
  version: 2;
  /** When it was made, in milliseconds since 1970. */
  id: number;
  name: string;
  kind: "video" | "photographs" | "log" | "camera";
  /** The day on which it was played, as `YYYY-MM-DD`. */
  date: string | null;
  /** What it is read from, in order. */
  files: { name: string; size: number }[];
  /** Which of the chosen files were passed over, and whether their order is a guess. */
  remarks: string[];
  /** The corners that the player gave. */
  outline: Outline | null;
  /** How often its entries were replaced by another reading, and the number of the last. */
  attempt: number;
  lastEntry: number;
  reached: Bookmark;
  /** Whether its files were read to the end. */
  isWhole: boolean;
  problems: string[];
  decisions: { decision: Decision; words: string; game?: number }[];
  /** The tags of each game. */
  details: Record<number, Record<string, string>>;
  /** The FEN that the player has confirmed for a late start. */
  start: string | null;
  /** What its pictures show, if that is no game. */
  position: Diagram | null;
  games: Summary[];
}

/** The last picture that was kept, from which the reading can go on. */
interface Bookmark {
  file: number;
  /** Its time in that file, and the length of the videos before that. */
  seconds: number;
  earlier: number;
  /** Where the board is in it. */
  corners: Outline | null;
}

/** A board, or else a whole log. Bytes are stored and never a Blob, which WebKit can lose. */
type Entry = BoardEntry | { id: number; number: number; log: ArrayBuffer };

interface BoardEntry {
  id: number;
  number: number;
  board: Board;
  /** The board and nothing of the room, and where its corners are in that JPEG. */
  photograph: { jpeg: ArrayBuffer; corners: Outline | null } | null;
  /** Its file, and where it is in that if that is a video. */
  moment: { file: number; seconds: number | null } | null;
}

/** Version 1 of the storage, which `worker/migration.js` opens. */
interface FirstRecording extends Pick<
  Recording,
  "id" | "name" | "kind" | "isWhole" | "outline" | "problems"
> {
  version: 1;
  decisions: Recording["decisions"];
  /** The rest of a game after a gap had a number of its own. */
  details: Recording["details"];
}

type FirstEntry = { id: number; number: number } & (
  { board: Board; photograph: Blob } | { log: ArrayBuffer }
);

/** What the worker says of a recording. */
interface State {
  recording: Recording;
  view: View;
  isWorking: boolean;
  /** The share of the work that is done, if that is known. */
  progress: number | null;
  trouble: Blindness | null;
  notice: string | null;
  /** Whether its files are at hand, and whether there is a picture in which to mark the board. */
  hasFiles: boolean;
  hasStill: boolean;
  /** Whether the browser has refused to store it. */
  isUnsaved: boolean;
  /** White and Black of the game before the one that is shown. */
  lastPlayers: [string, string] | null;
}

/** A picture for the page to show. */
interface Preview {
  picture: ImageBitmap;
  grid: Grid | null;
}

/** The photograph of a board, with the places of some squares in it. */
interface Shot {
  jpeg: Blob;
  squares: Outline[];
  /** Its video is there while that is at hand. */
  moment: { name: string; seconds: number | null; video: File | null } | null;
}

/** What the page can ask the worker for. All but the first few are about the open recording. */
interface Commands {
  /** Leaves the open recording. One whose files are being read goes on. */
  list(): Promise<{ recording: Recording; isWorking: boolean }[]>;
  /** The id of a recording of these very files that has not been read to its end. */
  unfinished(files: File[]): Promise<number | null>;
  /** Deletes a game, or with none a whole recording. */
  forget(id: number, game: number | null): Promise<void>;
  open(id: number, game: number | null): Promise<void>;
  read(id: number, files: File[]): Promise<void>;
  film(id: number): Promise<void>;
  mend(diagram: Diagram, mending: Mending): Promise<Diagram>;
  play(fen: string, sans: string[]): Promise<Turn>;
  setHidden(isHidden: boolean): Promise<void>;

  /** Goes on filming or reading. Files are needed if they are not at hand. */
  resume(files: File[] | null): Promise<void>;
  frame(picture: ImageBitmap, time: number, isAfterOutage: boolean): Promise<void>;
  stop(): Promise<void>;
  still(): Promise<Preview | null>;
  /** Says where the board is. With no outline it is to be found. */
  mark(outline: Outline | null): Promise<void>;
  /** With no number, the latest game is shown. */
  show(game: number | null): Promise<void>;
  shot(game: number, board: number | null, squares: string[]): Promise<Shot | null>;
  /** Returns the step that its moves lead to, if it has moves. */
  correct(fix: string, words: string): Promise<number | null>;
  undo(decision: Decision): Promise<void>;
  describe(game: number, tags: Record<string, string>): Promise<void>;
  setStart(fen: string | null): Promise<void>;
  mendPosition(mending: Mending): Promise<void>;
}
