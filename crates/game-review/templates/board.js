// Draws boards from the sprites of board-core, whose squares are 40 units inside a margin of 16.

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @param {string} square such as e4 */
function corner(square) {
  return { x: 16 + 40 * "abcdefgh".indexOf(square[0]), y: 16 + 40 * (8 - Number(square[1])) };
}

/**
 * @param {string} symbol as the recorder's `Observation::squares` writes it
 * @param {number} index from a8
 */
function pieceShapes(symbol, index) {
  const x = 16 + 40 * (index % 8);
  const y = 16 + 40 * Math.floor(index / 8);
  const disc = { o: "white", x: "black", "*": "any" }[symbol];
  if (disc) return [shape("circle", { class: disc, cx: x + 20, cy: y + 20, r: 11 })];
  if (symbol === "1") return [];
  const piece = (symbol === symbol.toUpperCase() ? "W" : "B") + symbol.toUpperCase();
  return [shape("use", { href: symbol === "?" ? "#unknown" : `#${piece}`, x, y })];
}

/**
 * @param {string} move such as e2e4
 * @param {string} kind
 */
function arrowShape(move, kind) {
  const from = corner(move);
  const to = corner(move.slice(2));
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = Math.hypot(to.x - from.x, to.y - from.y) - 20;
  const transform = `translate(${from.x + 20} ${from.y + 20}) rotate(${angle})`;
  const arrow = shape("g", { class: kind, transform });
  arrow.append(shape("path", { class: "shaft", d: `M6 0H${neck}` }));
  arrow.append(shape("path", { class: "head", d: `M${neck} -10l16 10-16 10z` }));
  return arrow;
}

/**
 * A board. Its marks and arrows are lists of squares and moves, parted by spaces.
 * @param {string} squares a placement, which may have the symbols of `Observation::squares`
 * @param {{ marks?: string, arrows?: string, rivals?: string }} extras
 */
function drawBoard(squares, { marks, arrows, rivals }) {
  const list = (text = "") => text.split(" ").filter(Boolean);
  const symbols = squares.replaceAll("/", "").replace(/\d/g, (run) => "1".repeat(Number(run)));
  const board = shape("svg", { viewBox: "0 0 352 352", role: "img", "aria-label": squares });
  board.append(
    shape("use", { href: "#board" }),
    ...list(marks).map((at) =>
      shape("rect", { class: "mark", width: 40, height: 40, ...corner(at) }),
    ),
    ...[...symbols].flatMap(pieceShapes),
    ...list(rivals).map((move) => arrowShape(move, "rival")),
    ...list(arrows).map((move) => arrowShape(move, "arrow")),
  );
  return board;
}

/**
 * Fills an element with a board as decoded, beside the snapshot that it comes from if there is one.
 * @param {Element} pair
 * @param {DOMStringMap} picture
 */
function drawPair(pair, { decoded = "", observed = decoded, snapshot, marks, arrows, rivals }) {
  const caption = make("figcaption", `Snapshot ${snapshot}, as observed`);
  pair.replaceChildren(
    make("figure", drawBoard(decoded, { marks, arrows, rivals }), make("figcaption", "As decoded")),
    Number(snapshot) ? make("figure", drawBoard(observed, { marks }), caption) : make("figure"),
  );
}
