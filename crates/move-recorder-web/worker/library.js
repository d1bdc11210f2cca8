// Calls the library, which is compiled to WebAssembly. Its requests are listed in `src/lib.rs`.

/**
 * @typedef {{ memory: WebAssembly.Memory, input_address(length: number): number,
 *   answer(requestLength: number): number, reply_address(): number }} Exports
 */

/** @type {Exports} */
let library;

export async function loadLibrary() {
  // Not as a stream, which would need the host to know the type of the file.
  const code = await (await fetch("recorder.wasm")).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(code);
  library = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
}

/**
 * @param {{ do: string } & Record<string, unknown>} request
 * @param {Uint8Array | Uint8ClampedArray} bytes
 */
export function call(request, bytes = new Uint8Array()) {
  const text = new TextEncoder().encode(JSON.stringify(request, wellFormed));
  const address = library.input_address(text.length + bytes.length) >>> 0;
  const input = new Uint8Array(library.memory.buffer, address);
  input.set(text);
  input.set(bytes, text.length);
  const length = library.answer(text.length);
  const reply = new Uint8Array(library.memory.buffer, library.reply_address() >>> 0, length);
  const { value, error } = JSON.parse(new TextDecoder().decode(reply));
  if (error) throw new Error(error);
  return value;
}

/**
 * A box that is full may have cut a character in half, which JSON would pass on as no text at all.
 * @param {string} _
 * @param {unknown} value
 */
function wellFormed(_, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
