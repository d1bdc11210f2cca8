// Where a trimmed MP4 or MOV ends. A phone trims by an edit list, whose end Mediabunny does not heed.

/**
 * The boxes in a part of a file: their names, and where their contents begin and end.
 * @param {Blob} file
 * @param {number} start
 * @param {number} end
 */
async function boxes(file, start, end) {
  /** @type {Map<string, [number, number]>} */
  const found = new Map();
  for (let at = start; at + 16 <= end && !found.has("moov");) {
    const head = new DataView(await file.slice(at, at + 16).arrayBuffer());
    const isLong = head.getUint32(0) === 1;
    const size = isLong ? Number(head.getBigUint64(8)) : head.getUint32(0);
    if (size < 8) break;
    const name = new TextDecoder().decode(head.buffer.slice(4, 8));
    found.set(name, [at + (isLong ? 16 : 8), at + size]);
    at += size;
  }
  return found;
}

/**
 * The seconds for which the movie plays, by its header. One that is written in fragments does not say.
 * @param {Blob} file
 */
export async function playingTime(file) {
  const movie = (await boxes(file, 0, file.size)).get("moov");
  const parts = movie && (await boxes(file, movie[0], Math.min(movie[1], file.size)));
  const header = parts?.get("mvhd");
  if (!header || parts?.has("mvex")) return Infinity;
  const fields = new DataView(await file.slice(...header).arrayBuffer());
  const seconds =
    fields.getUint8(0) === 1
      ? Number(fields.getBigUint64(24)) / fields.getUint32(20)
      : fields.getUint32(16) / fields.getUint32(12);
  return seconds || Infinity;
}
