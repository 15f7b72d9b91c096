// node supervisor.mjs PYODIDE_DIRECTORY PARENT_PID TIMEOUT_SECONDS SLOWDOWN
//
// Starts server.mjs in a thread, and ends the process when the parent is gone or when Python has
// been unresponsive for that much processor time, as it is inside sum(range(10**12)).

import { Worker } from "node:worker_threads";
import { writeFrame } from "./frames.mjs";

const POLL_INTERVAL = 100; // milliseconds
const [pyodideDirectory, parentPid, timeoutSeconds, slowdown] = process.argv.slice(2);
const originalParentPid = process.ppid;
// Zero until the first worker starts. From then on it changes whenever Python is responsive.
const heartbeat = new Int32Array(new SharedArrayBuffer(4));

/** process.exit() would wait for the thread, which may be blocked on a pipe. */
function exit(lastMessage = "") {
  try {
    if (lastMessage) writeFrame("X", Buffer.from(lastMessage));
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

function isParentAlive() {
  try {
    // A dead parent's id stays in use on Unix until it is reaped, and stays in ppid on Windows.
    return process.ppid === originalParentPid && process.kill(Number(parentPid), 0);
  } catch (error) {
    return error.code !== "ESRCH";
  }
}

new Worker(new URL("server.mjs", import.meta.url), {
  workerData: { pyodideDirectory, heartbeat, slowdown },
  resourceLimits: { stackSizeMb: 64 },
  stdout: true,
  stderr: true,
})
  .on("error", (error) => exit(error.stack ?? JSON.stringify(error)))
  .on("exit", () => exit());
process.permission.drop?.("worker");

let [lastBeat, lastUsage] = [0, process.cpuUsage()];
setInterval(() => {
  if (!isParentAlive()) exit();
  const beat = Atomics.load(heartbeat, 0);
  if (!beat || beat !== lastBeat) [lastBeat, lastUsage] = [beat, process.cpuUsage()];
  const { user, system } = process.cpuUsage(lastUsage);
  if (user + system > 1e6 * timeoutSeconds * slowdown) exit("Timeout (Python is unresponsive)");
}, POLL_INTERVAL);
