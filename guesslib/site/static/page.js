// Starts JupyterLite, and the bar above it.

import { bar, show } from "./bar.js";
import { closeLeftovers, watchKernels } from "./kernels.js";
import { guardOverwrites } from "./labextension/overwrites.js";
import { migrateLegacyStorage } from "./legacy_storage.js";
import { leaveNoLocks } from "./locks.js";
import { SITE_NAME } from "./site.js";
import { keepForOffline, startServiceWorker, watchStorage } from "./storage.js";
import { becomeEditor, saveOnHandover } from "./tabs.js";
import { offerWork } from "./work.js";

const POLL = 50; // milliseconds
const NARROW = 1100; // pixels. Below this, the file browser would crowd the lesson

async function startLite() {
  await import("../config-utils.js");
  // That has written the page's configuration, and requested the script that will read it.
  const config = document.getElementById("jupyter-config-data");
  config.textContent = JSON.stringify({ ...JSON.parse(config.textContent), contentsStorageName: SITE_NAME });
  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, POLL));
  await window.jupyterapp.restored;
  return window.jupyterapp;
}

/** Take the lesson out of the address. JupyterLite would open it behind the last visit's tabs. */
function takeLesson() {
  const address = new URL(location);
  const path = address.searchParams.get("path");
  address.searchParams.delete("path");
  history.replaceState(null, "", address);
  return path;
}

/** JupyterLab's current tab is the one with the focus, which a tab cannot take until it is drawn. */
async function openLesson(app, path) {
  const tab = await app.commands.execute("docmanager:open", { path });
  await tab?.revealed;
  while (tab && !tab.isDisposed && !app.shell.currentWidget) {
    app.shell.activateById(tab.id);
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
}

await becomeEditor();
await migrateLegacyStorage().catch(console.error); // the bar then offers those files
leaveNoLocks();
const hasServiceWorker = await startServiceWorker();
const lesson = takeLesson();
const app = await startLite();
guardOverwrites(app);
saveOnHandover(app);
document.getElementById("gl-splash").remove();
if (innerWidth < NARROW) app.shell.collapseLeft();
closeLeftovers(app.shell, lesson);
if (lesson) openLesson(app, lesson);

watchStorage(app, hasServiceWorker);
offerWork(app);
watchKernels(app).then(() => hasServiceWorker && keepForOffline());
bar.run.onclick = () => app.commands.execute("notebook:run-cell-and-select-next");
bar.run.onmousedown = (event) => event.preventDefault(); // the cell keeps the focus
bar.where.onclick = () => show("where");
for (const button of [bar.run, bar.download, bar.load]) button.disabled = false;
