// Runs workers, one after another, in one Pyodide. worker/pyodide.py is the other half.
//
// Starting a Pyodide takes seconds, and WebAssembly has no fork(). So its memory is copied once,
// when the engine is ready, and each worker starts by putting that copy back. Calls go straight to
// Python's C API: Pyodide's own bridge keeps state in JavaScript, which the copy would not match.

import { CHANNEL, confineFileSystem } from "./filesystem.mjs";
import { ImportFilter } from "./imports.mjs";
import { limitMemory, startAlarm } from "./limits.mjs";

const ENVIRONMENT = { PYTHONHASHSEED: "0", PYTHONUTF8: "1", TZ: "UTC0", TERM: "xterm" };
const PREPARE = `
import sys
sys.path = ["/runner.zip", *filter(None, sys.path)]
from guesslib.runner.worker.pyodide import prepare
del sys.path[0]
sys.finish_preparing = prepare("${CHANNEL}")`;
const FINISH_PREPARING = `import sys; vars(sys).pop("finish_preparing")()`;

/**
 * `archive` is (a promise of) a zip of the worker's modules. `snapshot` is optional, and comes from
 * an earlier start's `onSnapshot`. `onAlarm` is called regularly while Python is responsive.
 */
export async function startForkServer(options) {
  const { loadPyodide, createPyodideModule, archive, snapshot, onSnapshot, onAlarm } = options;
  const filter = new ImportFilter();
  const ignore = () => {};
  const pyodide = await loadPyodide({
    createPyodideModule: async (settings) => {
      const module = await filter.wrapFactory(createPyodideModule)(settings);
      // Pyodide does not make room for a snapshot that is larger than its initial memory.
      if (snapshot?.length > module.HEAPU8.length) module.growMemory(snapshot.length);
      return module;
    },
    env: { ...ENVIRONMENT },
    jsglobals: {},
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
    _sysExecutable: "/python",
    _loadSnapshot: snapshot,
    _makeSnapshot: Boolean(onSnapshot),
  });
  const { FS, _module: wasm } = pyodide;
  if (!snapshot) {
    FS.writeFile("/runner.zip", await archive);
    pyodide.runPython(PREPARE);
    FS.unlink("/runner.zip");
    onSnapshot?.(pyodide.makeMemorySnapshot());
  }
  const { advance, limits } = JSON.parse(pyodide.runPython(FINISH_PREPARING));
  const channel = new Channel(limits.replyBytes);
  const resetFileSystem = confineFileSystem(FS, channel, limits);
  limitMemory(pyodide, limits.memoryBytes);
  startAlarm(pyodide, onAlarm);
  filter.isEnabled = true;

  const image = wasm.HEAPU8.slice();
  const stack = wasm.stackSave();
  const isSmall = () => wasm.HEAPU8.length <= 2 * image.length;
  let isAlive = false;

  /** Give the worker a request, and return its reply. A dead worker's reply is empty. */
  function exchange(request) {
    channel.request = request;
    try {
      isAlive &&= wasm._PyObject_CallNoArgs(advance) !== 0;
    } catch {
      isAlive = false; // Python crashed, overflowed the stack, or made a refused call
    }
    return channel.takeReply();
  }

  /** Replace the worker with a new one, and return its greeting. */
  function fork() {
    wasm.HEAPU8.set(image);
    if (isSmall()) wasm.HEAPU8.fill(0, image.length);
    wasm.stackRestore(stack);
    resetFileSystem();
    isAlive = true;
    return exchange(new Uint8Array());
  }

  /** Whether fork() would remove every trace of the current worker. */
  const isReusable = () => isSmall() && !filter.hasChangedState;

  return { fork, exchange, isReusable };
}

/** The unread part of a request, and the reply so far. */
class Channel {
  request = new Uint8Array();
  #reply = new Uint8Array();
  #length = 0;
  #maxBytes;

  constructor(maxBytes) {
    this.#maxBytes = maxBytes;
  }

  read(target) {
    const chunk = this.request.subarray(0, target.length);
    target.set(chunk);
    this.request = this.request.subarray(chunk.length);
    return chunk.length;
  }

  /** Append to the reply. Return false if it would be too long. */
  write(bytes) {
    const length = this.#length + bytes.length;
    if (length > this.#maxBytes) return false;
    if (length > this.#reply.length) {
      const larger = new Uint8Array(Math.max(length, 2 * this.#length));
      larger.set(this.#reply);
      this.#reply = larger;
    }
    this.#reply.set(bytes, this.#length);
    this.#length = length;
    return true;
  }

  takeReply() {
    const reply = this.#reply.subarray(0, this.#length);
    [this.#reply, this.#length] = [new Uint8Array(), 0];
    return reply;
  }
}
