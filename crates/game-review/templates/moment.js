// Shows a move's photograph, and plays that moment of its video.

/** A move is made in the seconds before the frame that first shows it. */
const SECONDS_BEFORE = 4;
const SECONDS_AFTER = 1;

/**
 * Plays a move in place of its photograph. The video is sought where it was, and then beside the page.
 * @param {HTMLElement} figure
 * @param {string} address
 * @param {number} seconds
 */
function playMoment(figure, address, seconds) {
  const video = document.createElement("video");
  const stretch = `#t=${Math.max(0, seconds - SECONDS_BEFORE)},${seconds + SECONDS_AFTER}`;
  const addresses = [address, address.slice(address.lastIndexOf("/") + 1)];
  const still = figure.firstElementChild;
  const tryNext = () => {
    const next = addresses.shift();
    if (next) {
      video.src = next + stretch;
      return;
    }
    if (still) video.replaceWith(still);
    const words = " The video is not beside this page, or this browser cannot play it.";
    one(figure, "button").replaceWith(styled("span", "error", words));
  };
  video.onerror = tryNext;
  Object.assign(video, { autoplay: true, controls: true, muted: true, playsInline: true });
  still?.replaceWith(video);
  tryNext();
}

/**
 * @param {HTMLElement} game
 * @param {DOMStringMap} move
 */
function showMoment(game, { photograph, place, video, seconds }) {
  game.querySelector(".moment")?.remove();
  if (!photograph) return;
  const image = Object.assign(new Image(), { alt: "The board after this move", src: photograph });
  const caption = make("figcaption", make("bdi", place ?? ""), " ");
  const figure = styled("figure", "moment", image, caption);
  if (video) caption.append(button("Play it", () => playMoment(figure, video, Number(seconds))));
  one(game, ".stepper").append(figure);
}
