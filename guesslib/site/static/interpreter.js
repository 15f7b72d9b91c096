// Starts one Pyodide, with an alarm and a limit on its memory. A browser provides neither.

import { loadPyodide } from "../python/pyodide.mjs";

export { limitMemory, startAlarm } from "../python/limits.mjs";

const HOME = new URL("../python/", import.meta.url).href;

/** One of the site's archives of Python modules. */
export async function download(name) {
  const response = await fetch(HOME + name);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function startInterpreter(options) {
  return loadPyodide({ ...options, indexURL: HOME, packages: [] });
}
