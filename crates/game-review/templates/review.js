// Adds the reader's choices up to one command.

/**
 * A choice. Of those with the same `question`, only the last stands.
 * @typedef {{ fix: string, words: string, question: string }} Choice
 */

const bar = one(document, ".bar");
const command = one(bar, "code");
const copyButton = one(bar, ":scope > button");

/** @param {string} word */
function quoted(word) {
  return /^[\w:=/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The page's own place in the browser's storage. Another run has another. */
const storageKey = [location.pathname, command.dataset.command, one(document, "main").textContent]
  .concat(all(document, "data").map((fix) => fix.getAttribute("value") ?? ""))
  .join("\n")
  .split("")
  .reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0)
  .toString();

/**
 * The choices from before a reload, or else the fixes that the games were recorded with.
 * @returns {Choice[]}
 */
function firstChoices() {
  try {
    const stored = localStorage.getItem(`move-recorder ${storageKey}`);
    if (stored) return JSON.parse(stored);
  } catch (error) {
    console.warn(error);
  }
  return all(document, "data").map((data) => {
    const fix = data.getAttribute("value") ?? "";
    return { fix, words: `${fix} (in the games shown)`, question: "" };
  });
}

let chosen = firstChoices();

/** @param {Choice[]} choices */
function setChoices(choices) {
  chosen = choices;
  showChoices();
  try {
    localStorage.setItem(`move-recorder ${storageKey}`, JSON.stringify(chosen));
  } catch (error) {
    console.warn(error);
  }
}

/**
 * The words of some typed moves, less their numbers, marks and result.
 * @param {string} text
 */
function moveWords(text) {
  const result = /(^|\s)(1\s*[-:]\s*0|0\s*[-:]\s*1|(1\/2|\u00bd|0[.,]5)\s*[-:]\s*\3|\*)\s*$/;
  const words = text
    .replace(result, "")
    .replaceAll("(=)", " ")
    .split(/[\s,;]+/);
  const bare = words.map((word) => word.replace(/^([1-9]\d*(?![-/:\d]))?[.\u2026]*/, ""));
  return bare.filter((word) => !["", "=", "+", "e.p.", "ep", "end"].includes(word));
}

/**
 * The game that a fix is about.
 * @param {string} fix
 */
function gameOf(fix) {
  return fix.match(/^\s*(\d+):/)?.[1] ?? "1";
}

/**
 * Whether a new choice makes an old one needless. Where the two only overlap both stay, and the newer counts.
 * @param {Choice} choice
 * @param {Choice} old
 */
function replaces(choice, old) {
  /** @param {RegExp} kind */
  const count = (kind) => [choice, old].filter(({ fix }) => kind.test(fix)).length;
  return (
    gameOf(choice.fix) === gameOf(old.fix) &&
    (choice.fix === old.fix ||
      (choice.question !== "" && choice.question === old.question) ||
      count(/^(\d+:)?result=/) === 2 ||
      count(/=end$/) === 2 ||
      count(/^(\d+:)?drop$/) > 0)
  );
}

function showChoices() {
  const lines = chosen.map((choice) => {
    const undo = make("button", "Undo");
    undo.onclick = () => setChoices(chosen.filter((other) => other !== choice));
    return make("li", `Game ${gameOf(choice.fix)}: ${choice.words} `, undo);
  });
  one(bar, "ul").replaceChildren(...lines);
  one(bar, "summary").textContent = chosen.length === 1 ? "1 choice" : `${chosen.length} choices`;
  const line = command.dataset.command + chosen.map(({ fix }) => ` --fix ${quoted(fix)}`).join("");
  // Each option keeps the direction of its own text to itself.
  command.replaceChildren(...line.split(/( (?=--))/).map((option) => make("bdi", option)));
  copyButton.textContent = "Copy";
  bar.hidden = chosen.length === 0 && !document.querySelector("data");
  for (const button of all(document, "button[data-fix]")) {
    button.ariaPressed = chosen.some(({ fix }) => fix === button.dataset.fix) ? "true" : null;
  }
}

/** What a move looks like, in SAN or UCI. Whether it is legal is for the command to say. */
const MOVE =
  /^([O0o]-?[O0o](-?[O0o])?|[KQRBNPkqrnp]?[a-h]?[1-8]?[-x:]?[a-h][1-8]([=(/]?[QRBNqrbn]\)?)?(e\.?p\.?)?)[+#!?]*$/;

addEventListener("choose", (event) => {
  const control = event.target;
  if (!(event instanceof CustomEvent) || !(control instanceof HTMLElement)) return;
  const { fix, words } = event.detail;
  if (control instanceof HTMLFormElement) {
    const typed = moveWords(fix.slice(fix.indexOf("=") + 1));
    const wrong = typed.length === 0 ? "That" : typed.find((word) => !MOVE.test(word));
    showMistake(control, wrong ? `${wrong} is no move. Write them as in e4 Nf6 exd5 O-O.` : "");
    if (wrong) return;
    control.reset();
  }
  const card = control.closest(".card");
  const isAnswer = card instanceof HTMLElement && !(control instanceof HTMLFormElement);
  const question = isAnswer ? (card.dataset.question ?? "") : "";
  const choice = { fix, words, question };
  setChoices([...chosen.filter((old) => !replaces(choice, old)), choice]);
  command.scrollLeft = command.scrollWidth;
});

copyButton.onclick = () => {
  // The clipboard interface is missing from pages that are not served securely.
  getSelection()?.selectAllChildren(command);
  copyButton.textContent = document.execCommand("copy") ? "Copied" : "Selected";
};

// A page may hold hundreds of games, so all but the first few are drawn as they come near.
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement)) continue;
      nearing.unobserve(target);
      openGame(target, plyOf(target));
    }
  },
  { rootMargin: "100%" },
);
all(document, ".game").forEach((game, index) =>
  index < 5 ? openGame(game, plyOf(game)) : nearing.observe(game),
);
showChoices();
