// The bar at the top of every screen, which says what needs the arbiter most.

/** @typedef {{ kind: string, text: string, href: string, rank: number }} Alarm */

/** The kinds of alert, the most urgent first. Those up to `problem` make a sound. */
const KINDS = [
  "illegal-move",
  "law",
  "broken",
  "problem",
  "question",
  "silent",
  "no-result",
  "doubt",
];

const soundBox = /** @type {HTMLInputElement} */ (one(document, "#sound"));
const alarmList = /** @type {HTMLDialogElement} */ (one(document, "#alarms"));
/** @type {AudioContext | undefined} */
let speaker;
/** The loud alarms that have been heard, and still stand. */
let heard = new Set();

function beep() {
  if (!soundBox.checked || !speaker) return;
  const tone = new OscillatorNode(speaker, { frequency: 880 });
  tone.connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.3);
  navigator.vibrate?.(300);
}

/**
 * @param {Tile} tile
 * @param {boolean} isElsewhere
 * @returns {Alarm[]}
 */
function alarmsOf(tile, isElsewhere) {
  const board = tile.seat ? boardName(tile) : `Device ${tile.source}`;
  const name = isElsewhere ? `Round ${tile.round}, ${board}` : board;
  return tile.alerts.map(({ kind, text }) => ({
    kind,
    text: `${name}: ${text}`,
    href: boardAddress(tile, null),
    rank: KINDS.indexOf(kind),
  }));
}

/** @param {Wall} wall */
function drawAlarms({ elsewhere, problems, requests, unfinished }) {
  const alarms = [
    ...[...tiles.values()].flatMap(({ tile }) => alarmsOf(tile, false)),
    ...elsewhere.flatMap((tile) => alarmsOf(tile, true)),
    ...unfinished.map(([round, text]) => ({
      kind: "no-result",
      text,
      href: `#wall&round=${round}`,
      rank: KINDS.indexOf("no-result"),
    })),
    ...requests.map(({ words }) => ({
      kind: "question",
      text: words,
      href: "#cameras",
      rank: KINDS.indexOf("question"),
    })),
    ...problems.map((text) => ({
      kind: "problem",
      text,
      href: "#problems",
      rank: KINDS.indexOf("problem"),
    })),
  ].sort((a, b) => a.rank - b.rank);
  /** @param {Alarm} alarm */
  const link = ({ kind, text, href }) =>
    Object.assign(styled("a", `alert ${kind}`, text), { href });
  fill(one(document, "#worst"), alarms.slice(0, 1), ([worst]) => [
    worst ? link(worst) : "Nothing needs you.",
  ]);
  one(document, "#count").textContent = `All (${alarms.length})`;
  // The list stays as it was opened, or it would move under the finger.
  if (!alarmList.open) fill(one(alarmList, "div"), alarms, () => alarms.map(link));
  document.title = `${alarms.length > 0 ? `(${alarms.length}) ` : ""}Arbiter's desk`;

  const loud = alarms.filter(({ rank }) => rank <= KINDS.indexOf("problem"));
  const names = loud.map(({ kind, href }) => `${kind} ${href}`);
  if (names.some((name) => !heard.has(name))) beep();
  heard = new Set(names);
}

one(document, "#count").onclick = () => alarmList.showModal();
one(alarmList, "div").onclick = () => alarmList.close();
soundBox.checked = localStorage.getItem("sound") === "true";
// A browser lets a page make a sound only once it has been touched.
one(document, "#muted").hidden = !soundBox.checked;
addEventListener("click", () => {
  one(document, "#muted").hidden = true;
  if (soundBox.checked) (speaker ??= new AudioContext()).resume();
});
soundBox.onchange = () => {
  localStorage.setItem("sound", String(soundBox.checked));
  beep();
};
