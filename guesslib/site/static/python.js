// JupyterLite's kernel loads this in place of Pyodide, and gets one with the course inside.

import { download, limitMemory, startAlarm, startInterpreter } from "./interpreter.js";
import { scopeToSite } from "./site.js";
import { startZygote } from "./zygote.js";

const MEMORY = 2 ** 30;
const DRIVE = "/drive"; // where JupyterLite mounts the learner's files

export async function loadPyodide(options) {
  try {
    return await startKernel(options);
  } catch (error) {
    console.error(error);
    new BroadcastChannel(scopeToSite("no-python")).postMessage(null); // JupyterLite would only log it
    throw error;
  }
}

async function startKernel(options) {
  const [pyodide, packages, zygote] = await Promise.all([
    startInterpreter(options),
    download("packages.tar.xz"),
    startZygote(),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "xztar", { extractDir });
  limitMemory(pyodide, MEMORY);
  pyodide.registerJsModule("guesslib_zygote", zygote);
  pyodide.globals.set("forget_files", () => forgetFiles(pyodide.FS));
  pyodide.runPython("import guesslib.site.kernel; guesslib.site.kernel.start(forget_files)");
  startAlarm(pyodide);
  return pyodide;
}

/** Pyodide remembers each file that it has seen, and hangs on one that has since been deleted. */
function forgetFiles(FS) {
  const known = [];
  for (let node of FS.nameTable) {
    for (; node; node = node.name_next) {
      if (node.mount.mountpoint === DRIVE && !FS.isRoot(node)) known.push(node);
    }
  }
  known.forEach((node) => FS.hashRemoveNode(node));
}
