// The thread that runs Pyodide. It answers each frame from the parent with one frame.
//
// The first is A (the worker's archive), answered by a snapshot, or S (such a snapshot). Then come
// F (fork) and D (data for the worker). A reply's type is R, or X if the process must not be reused.

import { constants } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";
import { startForkServer } from "../shared/forkserver.mjs";
import { readFrame, writeFrame } from "./frames.mjs";

const { pyodideDirectory, heartbeat, slowdown } = workerData;
const importPyodide = (name) => import(pathToFileURL(join(pyodideDirectory, name)));
const beat = () => Atomics.add(heartbeat, 0, 1);

// Emscripten asks for the constants in a way that the permission model denies.
process.binding = () => ({ fs: constants });
// Pyodide's monotonic clock and the alarm go by processor time, so a busy machine changes nothing.
performance.now = () => {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000 / slowdown;
};

const [firstType, firstPayload] = readFrame();
const { loadPyodide } = await importPyodide("pyodide.mjs");
let newSnapshot = new Uint8Array();
const server = await startForkServer({
  loadPyodide: (options) => loadPyodide({ ...options, indexURL: pyodideDirectory }),
  createPyodideModule: (await importPyodide("pyodide.asm.mjs")).default,
  onAlarm: beat,
  ...(firstType === "S"
    ? { snapshot: firstPayload }
    : { archive: firstPayload, onSnapshot: (snapshot) => (newSnapshot = snapshot) }),
});
for (const scope of ["worker", "fs.read"]) process.permission.drop?.(scope);
writeFrame("R", newSnapshot);
newSnapshot = null;

for (;;) {
  const [type, payload] = readFrame();
  beat();
  const reply = type === "F" ? server.fork() : server.exchange(payload);
  writeFrame(server.isReusable() ? "R" : "X", reply);
}
