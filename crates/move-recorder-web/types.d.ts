// What the page, its worker and the library tell each other.

/** A place in a picture, as shares of its width and height. */
type Place = [number, number];

/** The library's `Grid`. */
interface Grid {
  corners: Place[];
  lines: Place[][];
  surroundings: [number, number, number, number];
}

type Trouble = "no-board" | "no-initial-position" | "lost";

/** The library's `View`. */
interface View {
  games: { number: number; plies: number; pgn: string }[];
  shown: { number: number; html: string; last_move: string | null; analysis: string } | null;
  problems: string[];
}

/** All that is kept of a recording beside its boards. Every later release must open this form. */
interface Recording {
  version: 1;
  /** When it began, in milliseconds since 1970. */
  id: number;
  name: string;
  kind: "video" | "photographs" | "log" | "camera";
  /** Whether its source was read to the end. */
  isWhole: boolean;
  /** The corners that the player gave. */
  outline: Place[] | null;
  /** A picture that shows the board, and where the board is in it. */
  still: { picture: Blob; grid: Grid | null } | null;
  trouble: Trouble | null;
  problems: string[];
  decisions: { decision: object; words: string }[];
  /** The tags of each game. */
  details: Record<number, Record<string, string>>;
}

/** A board with its photograph and, from a camera, its whole frame. Or else a whole log. */
type Entry = { id: number; number: number } & (
  { board: { number: number }; photograph: Blob; frame: Blob | null } | { log: ArrayBuffer }
);

/** What the worker says of the open recording. */
interface State {
  recording: Recording;
  view: View;
  isWorking: boolean;
  /** The share of the work that is done, if that is known. */
  progress: number | null;
}

/** A picture for the page to show. */
interface Preview {
  picture: ImageBitmap;
  grid: Grid | null;
}

/** What the page can ask the worker for. */
interface Commands {
  list(): Promise<Recording[]>;
  forget(id: number): Promise<void>;
  open(id: number): Promise<void>;
  /** With an outline, this is another try at the open recording. */
  read(id: number, files: File[], outline: Place[] | null): Promise<void>;
  film(id: number, outline: Place[] | null): Promise<void>;
  resume(): Promise<void>;
  frame(picture: ImageBitmap, time: number): Promise<void>;
  stop(): Promise<void>;
  still(): Promise<Preview | null>;
  show(game: number): Promise<void>;
  correct(fix: string, words: string): Promise<void>;
  undo(decision: object): Promise<void>;
  describe(game: number, tags: Record<string, string>): Promise<void>;
}
