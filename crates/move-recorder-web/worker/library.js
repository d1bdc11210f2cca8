// The library, which is compiled to WebAssembly from `src`.

import start from "../generated/recorder.js";

export * from "../generated/recorder.js";

async function load() {
  // Not as a stream, which would need the host to know the type of the file.
  await start({ module_or_path: await (await fetch("recorder.wasm")).arrayBuffer() });
}

/** Nothing else here may be used before this is fulfilled. */
export const loading = load();
