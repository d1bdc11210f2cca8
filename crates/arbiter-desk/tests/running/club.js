// What the tests add to the phone's page: a camera that shows whichever picture was last chosen for
// `#scene`, and a Wi-Fi that can be turned off. The browser's own fake camera gives the stream.

window.probe = { isOnline: true, stills: 0, looks: 0, picture: null, hasHand: false };

{
  const scene = Object.assign(document.createElement("input"), { id: "scene", type: "file" });
  scene.hidden = true;
  document.body.append(scene);
  scene.onchange = async () => {
    probe.picture = await createImageBitmap(scene.files[0]);
    probe.looks = 0;
  };

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    if (!(source instanceof HTMLVideoElement)) return drawImage.call(this, source, ...place);
    const [, , width, height] = place;
    probe.looks++;
    this.fillRect(0, 0, width, height);
    if (probe.picture) drawImage.call(this, probe.picture, ...place);
    // A hand goes to and fro over the board.
    const left = probe.looks % 2 ? 0.3 : 0.5;
    if (probe.hasHand) this.fillRect(left * width, 0.3 * height, 0.2 * width, 0.4 * height);
  };

  const { fetch } = window;
  window.fetch = async (url, options) => {
    if (!probe.isOnline) throw new TypeError("there is no Wi-Fi");
    if (url.startsWith("still")) probe.stills++;
    return fetch(url, options);
  };
  window.confirm = () => true;
}
