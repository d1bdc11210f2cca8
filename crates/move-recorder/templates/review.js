// Adds the reader's choices up to one command.

/**
 * What has been chosen, by its fix. A choice takes the place of another of its group.
 * @type {Map<string, { words: string, control: HTMLElement, group: Element | null }>}
 */
const chosen = new Map();
const bar = one(document, ".bar");
const command = one(bar, "code");
const copyButton = one(bar, ":scope > button");

/** @param {string} word */
function quoted(word) {
  return /^[\w:=/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string} fix */
function unchoose(fix) {
  chosen.get(fix)?.control.removeAttribute("aria-pressed");
  chosen.delete(fix);
}

function showChoices() {
  const lines = [...chosen].map(([fix, { words }]) => {
    const undo = make("button", "Undo");
    undo.onclick = () => {
      unchoose(fix);
      showChoices();
    };
    return make("li", `Game ${fix.split(":")[0]}: ${words} `, undo);
  });
  const options = [...chosen.keys()].map((fix) => ` --fix ${quoted(fix)}`);
  one(bar, "ul").replaceChildren(...lines);
  one(bar, "summary").textContent = chosen.size === 1 ? "1 choice" : `${chosen.size} choices`;
  command.textContent = command.dataset.command + options.join("");
  copyButton.textContent = "Copy";
  bar.hidden = chosen.size === 0;
}

addEventListener("choose", (event) => {
  const control = event.target;
  if (!(event instanceof CustomEvent) || !(control instanceof HTMLElement)) return;
  const { fix, words } = event.detail;
  const group = control.closest(".choices");
  const wasPressed = control.hasAttribute("aria-pressed");
  for (const [other, choice] of chosen) {
    if (other === fix || (group && choice.group === group)) unchoose(other);
  }
  if (!wasPressed) chosen.set(fix, { words, control, group });
  if (control instanceof HTMLFormElement) control.reset();
  else if (!wasPressed) control.setAttribute("aria-pressed", "true");
  showChoices();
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
  index < 5 ? openGame(game, 0) : nearing.observe(game),
);
