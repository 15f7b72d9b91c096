// Runs learners' programs in a second Pyodide, apart from the kernel and the learner's files.

import { startForkServer } from "../python/forkserver.mjs";
import createPyodideModule from "../python/pyodide.asm.mjs";
import { download, startInterpreter } from "./interpreter.js";

const NOTHING = new Uint8Array();

export async function startZygote() {
  const server = await startForkServer({
    loadPyodide: startInterpreter,
    createPyodideModule,
    archive: download("runner.zip"),
  });
  let newest = null;

  function fork() {
    let reply = server.fork();
    const worker = {
      send(data) {
        if (newest === worker) reply = server.exchange(data.toJs());
      },
      receive() {
        const unread = newest === worker ? reply : NOTHING;
        reply = NOTHING;
        return unread;
      },
    };
    return (newest = worker);
  }

  return { fork };
}
