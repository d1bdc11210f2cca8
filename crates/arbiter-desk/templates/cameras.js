// The code that lets phones in, the phones that wait for consent, and each camera's picture.

/**
 * @typedef {[number, number][]} Outline
 * @typedef {{ view: string, outline: Outline | null, grid: Outline[], time: number }} Aim
 * @typedef {{ source: string, board: [string, number] | null, aim: Aim, trouble: string | null,
 *   is_marked: boolean, is_removable: boolean }} Camera
 * @typedef {{ address: string, code: string }} Invitation
 * @typedef {{ phone: string, wish: object, words: string }} PhoneRequest
 */

/** @type {Record<string, string>} */
const VIEWS = {
  "no-picture": "It has sent no picture yet",
  "no-board": "No board is in view",
  part: "A corner of the board is out of view",
  whole: "The whole board is in view",
};

/** @param {PhoneRequest[]} requests */
function drawRequests(requests) {
  fill(one(document, "#requests"), requests, () =>
    requests.map(({ phone, wish, words }) =>
      styled(
        "div",
        "alert choices",
        words,
        button("Let it in", () => act({ action: "admit", phone, wish })),
        button("Turn it away", () => act({ action: "turn-away", phone })),
      ),
    ),
  );
}

/** @param {Invitation} invitation */
function invitationFigure({ address, code }) {
  const figure = make("figure", make("figcaption", address));
  // The desk has drawn it, from an address of its own.
  figure.insertAdjacentHTML("afterbegin", code);
  return figure;
}

/** @param {Invitation[] | null} invitations */
function drawInvitations(invitations) {
  one(document, "#uninvited").hidden = invitations !== null;
  one(document, "#invited").hidden = invitations === null;
  const [first, ...others] = invitations ?? [];
  fill(one(document, "#code"), [first], () => [
    first
      ? invitationFigure(first)
      : styled("p", "alert", "This computer is on no network. Join the Wi-Fi that the phones use."),
  ]);
  one(document, "#networks").hidden = others.length === 0;
  fill(one(document, "#networks div"), others, () => others.map(invitationFigure));
}

/**
 * Draws some lines over a picture.
 * @param {HTMLElement} frame
 * @param {Outline[]} lines each through some places, as shares of the picture
 */
function drawLines(frame, lines) {
  const drawing = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  drawing.append(shape("path", { d: lines.map((places) => `M${places.join("L")}`).join("") }));
  frame.querySelector("svg")?.remove();
  frame.append(drawing);
}

/** @param {Camera} camera */
function cameraName({ source, board }) {
  return board ? `${boardName({ section: board[0], board: board[1] })}: ${source}` : source;
}

/** @param {Camera} camera */
function pictureAddress({ source, aim }) {
  return address("picture", { source, time: aim.time });
}

/**
 * By source, each camera as it is now.
 * @type {Map<string, Camera>}
 */
let cameras = new Map();

/**
 * @param {HTMLElement} item
 * @param {Camera} camera
 */
function drawCamera(item, camera) {
  const { source, aim, trouble, is_marked, is_removable } = camera;
  const hasPicture = aim.view !== "no-picture";
  const image = /** @type {HTMLImageElement} */ (one(item, "img"));
  const wanted = hasPicture ? pictureAddress(camera) : "";
  image.hidden = !hasPicture;
  if (wanted && image.complete && image.getAttribute("src") !== wanted) image.src = wanted;
  drawLines(one(item, ".picture"), aim.grid);
  one(item, "b").textContent = cameraName(camera);
  const state = one(item, "p");
  state.textContent = `${trouble ?? VIEWS[aim.view]}.${is_marked ? " Its corners are marked." : ""}`;
  state.className = trouble || aim.view !== "whole" ? "alert" : "facts";
  fill(one(item, ".choices"), [source, hasPicture, is_removable], () => [
    hasPicture ? button("Drag the corners", () => markCorners(cameras.get(source) ?? camera)) : "",
    is_removable ? button("Remove", () => act({ action: "dismiss", source })) : "",
  ]);
}

/** @param {Camera[]} fresh */
function drawCameras(fresh) {
  cameras = new Map(fresh.map((camera) => [camera.source, camera]));
  const list = one(document, "#lenses");
  const newItem = () => {
    const image = Object.assign(new Image(), { alt: "Its latest picture" });
    return make(
      "li",
      make("b"),
      styled("div", "picture", image),
      make("p"),
      styled("div", "choices"),
    );
  };
  fill(list, [...cameras.keys()], () => fresh.map(newItem));
  all(list, "li").forEach((item, index) => drawCamera(item, fresh[index]));
}

/** Pictures are no news of the event, so these two screens ask by themselves. */
async function followCameras() {
  const isShown = (selector = "") => !one(document, selector).hidden && !document.hidden;
  for (;;) {
    if (!isShown("#phones") && !isShown("#cameras")) {
      await new Promise((resume) => setTimeout(resume, 100));
      continue;
    }
    try {
      /** @type {{ invitations: Invitation[] | null, cameras: Camera[] }} */
      const fresh = await (await request(address("cameras", {}))).json();
      await calm();
      drawInvitations(fresh.invitations);
      one(document, "#filming").textContent = `See what they see (${fresh.cameras.length})`;
      if (isShown("#cameras")) drawCameras(fresh.cameras);
    } catch (error) {
      console.warn(error);
    }
    await new Promise((resume) => setTimeout(resume, 700));
  }
}

one(document, "#invite").onclick = () => act({ action: "invite-phones" });
one(document, "#new-camera").onsubmit = async (event) => {
  event.preventDefault();
  const box = /** @type {HTMLInputElement} */ (one(document, "#new-camera input"));
  if (!(await sendJson("cameras", { address: box.value }))) box.value = "";
};
followCameras();
