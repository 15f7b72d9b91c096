// An alarm and a memory limit for one Pyodide. WebAssembly provides neither.

const SIGALRM = 14;
const PERIOD = 250; // milliseconds, as the runner's watchdog expects
const READS_PER_LOOK = 16;
const PAGE = 65536; // bytes of WebAssembly memory

/** Send SIGALRM every period. Python keeps asking for its interrupt buffer, even inside 9**9**9. */
export function startAlarm(pyodide, onAlarm = () => {}) {
  const buffer = new Uint8Array(1);
  let due = 0;
  let reads = 0;
  pyodide.setInterruptBuffer(buffer);
  Object.defineProperty(pyodide._module, "Py_EmscriptenSignalBuffer", {
    get() {
      if (buffer[0]) return buffer; // until Python has taken the signal
      // Looking at the clock each time would slow every loop.
      if (++reads % READS_PER_LOOK || performance.now() < due) return null;
      due = performance.now() + PERIOD;
      onAlarm();
      return buffer.fill(SIGALRM);
    },
  });
}

/** Past this size, Python raises MemoryError. Otherwise a tablet would close the whole tab. */
export function limitMemory(pyodide, bytes) {
  const { memory } = pyodide._module;
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE > bytes) throw new RangeError("out of memory");
    return grow(pages);
  };
}
