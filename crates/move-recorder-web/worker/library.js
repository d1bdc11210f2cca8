// The library, which is compiled to WebAssembly from `src`.

import start from "../generated/recorder.js";

export { Eye, Recorder, checkOutline, mend, plan, play } from "../generated/recorder.js";

export async function loadLibrary() {
  // Not as a stream, which would need the host to know the type of the file.
  await start({ module_or_path: await (await fetch("recorder.wasm")).arrayBuffer() });
}
