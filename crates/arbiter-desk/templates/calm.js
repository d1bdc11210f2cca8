// Keeps the page still under a finger.

/** For so many milliseconds after a touch, a second one may be on its way. */
const AFTERTOUCH = 350;
/** A finger that rests for longer is not pressing anything. */
const LONGEST_TOUCH = 3000;

let calmFrom = 0;
addEventListener("pointerdown", () => (calmFrom = performance.now() + LONGEST_TOUCH), true);
for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, () => (calmFrom = performance.now() + AFTERTOUCH), true);
}

/** Waits until nothing is being pressed. */
async function calm() {
  while (performance.now() < calmFrom) await new Promise((resume) => setTimeout(resume, 30));
}

/**
 * Draws, and scrolls so that an element which was in the window stays where it was.
 * @param {Element | undefined} element
 * @param {() => void} draw
 */
function keepingStill(element, draw) {
  const before = element?.getBoundingClientRect();
  draw();
  if (!element?.isConnected || !before?.height) return;
  if (before.top < innerHeight && before.bottom > 0)
    scrollBy(0, element.getBoundingClientRect().top - before.top);
}
