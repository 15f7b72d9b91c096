// Says when Python is loading or stuck, and keeps the number of kernels down.

import { bar, notice } from "./bar.js";
import { scopeToSite } from "./site.js";
import { saveAll } from "./storage.js";

const TICK = 250; // milliseconds
const STUCK_TICKS = 15000 / TICK;
const MOST_NOTEBOOKS = 3; // each has a kernel, and a tablet runs out of memory

const loaded = new WeakSet(); // the notebooks whose kernel has answered

/** The last visit's notebooks would all load Python at once. Keep the front one, and the one asked for. */
export function closeLeftovers(shell, asked) {
  const front = shell.currentWidget;
  for (const panel of notebooks(shell)) {
    // Nothing has been typed yet, but close() would ask to save: a notebook is dirty while it loads.
    if (panel !== front && panel.context.path !== asked) panel.dispose();
  }
}

function notebooks(shell) {
  return [...shell.widgets("main")].filter((widget) => widget.context && widget.sessionContext);
}

/** Resolves when a kernel is first ready. */
export function watchKernels(app) {
  const recent = new Set(); // the open notebooks, with the one that was last in front at the end
  let busyTicks = 0;
  let onReady;
  const current = () => app.shell.currentWidget?.sessionContext && app.shell.currentWidget;

  function look() {
    for (const panel of notebooks(app.shell)) {
      if (recent.has(panel)) continue;
      recent.add(panel);
      panel.disposed.connect(() => recent.delete(panel));
      greetEachKernel(panel, () => onReady());
    }
    const panel = current();
    if (recent.delete(panel)) recent.add(panel);
    if (recent.size > MOST_NOTEBOOKS) closeIfIdle([...recent][0]);

    const kernel = panel?.sessionContext.session?.kernel;
    const loading = recent.has(panel) && !loaded.has(panel) && Boolean(kernel || !panel.sessionContext.isReady);
    const working = !loading && kernel?.status === "busy" && !kernel.hasPendingInput;
    busyTicks = working ? busyTicks + 1 : 0;
    notice("loading", loading);
    notice("stuck", busyTicks > STUCK_TICKS);
  }

  bar.restart.onclick = () => current()?.sessionContext.restartKernel();
  bar.reload.onclick = () => saveAll(app).then(() => location.reload());
  new BroadcastChannel(scopeToSite("no-python")).onmessage = () => notice("no-python");
  setInterval(look, TICK);
  return new Promise((resolve) => (onReady = resolve));
}

/** Tell each new kernel its notebook's name, as a Jupyter server does. Its reply shows it is ready. */
function greetEachKernel(panel, onReady) {
  const session = panel.sessionContext;
  async function greet() {
    loaded.delete(panel);
    const kernel = session.session?.kernel;
    if (!kernel) return;
    const code = `__import__("os").environ["JPY_SESSION_NAME"] = ${JSON.stringify(session.path)}`;
    await kernel.requestExecute({ code, silent: true, store_history: false }).done;
    loaded.add(panel);
    onReady();
  }
  session.kernelChanged.connect(greet);
  session.connectionStatusChanged.connect((_, status) => status === "connected" && greet()); // a restart
  greet();
}

function closeIfIdle(panel) {
  const busy = loaded.has(panel) && panel.sessionContext.session?.kernel?.status === "busy";
  if (panel.context.isReady && !panel.context.model.dirty && !busy) panel.close();
}
