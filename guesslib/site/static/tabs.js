// One browser tab at a time runs the site, and holds a Web Lock. A newer tab asks it to hand over:
// it saves, and reloads as a page that only offers to take the site back.

import { bar } from "./bar.js";
import { hasSameWork, readFile, writeBackup } from "./labextension/files.js";
import { announceBackup, getEditorBytes, isStale } from "./labextension/overwrites.js";
import { scopeToSite } from "./site.js";
import { unsaved } from "./storage.js";

const LOCK_NAME = scopeToSite("editor");
const HANDOVER_TIMEOUT = 10000; // milliseconds. A frozen tab never answers

const channel = new BroadcastChannel(LOCK_NAME);
const { locks } = navigator; // undefined over plain http, where the channel alone has to do
let app = null;
let releaseLock = null; // set while this tab holds the lock
let isHandingOver = false;

/** Resolve when this tab may read and write the learner's files. */
export async function becomeEditor() {
  if ((history.state?.handedOver || document.hidden) && (await isLockHeld())) {
    bar.loading.hidden = true;
    bar.elsewhere.hidden = false;
    await new Promise((resolve) => (bar.resume.onclick = resolve));
    bar.elsewhere.hidden = true;
    bar.loading.hidden = false;
  }
  history.replaceState(null, "");

  // Of two tabs that are both waiting, the later one wins.
  const requestTime = Date.now();
  channel.onmessage = ({ data }) => {
    if (data.requestTime && (releaseLock || !locks || data.requestTime > requestTime)) handOver();
    if (data.backupPath && app) announceBackup(app, data.backupPath);
  };
  channel.postMessage({ requestTime });
  if (locks) await acquireLock({ signal: AbortSignal.timeout(HANDOVER_TIMEOUT) }).catch(() => acquireLock({ steal: true }));

  // A page that the Back button restores may have missed another tab's edits.
  addEventListener("pagehide", () => {
    releaseLock?.();
    releaseLock = null;
  });
  // In a later task, because locks.js aborts every read until its own listener has run.
  addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(handOver));
}

/** From now on, a handover first saves the documents of `startedApp`. */
export function saveOnHandover(startedApp) {
  app = startedApp;
}

async function isLockHeld() {
  if (!locks) return Boolean(history.state?.handedOver);
  const { held, pending } = await locks.query();
  return [...held, ...pending].some(({ name }) => name === LOCK_NAME);
}

function acquireLock(options) {
  return new Promise((resolve, reject) => {
    const hold = () => new Promise((release) => resolve((releaseLock = release)));
    locks.request(LOCK_NAME, options, hold).catch((error) => {
      if (!releaseLock) return reject(error);
      releaseLock = null; // another tab stole the lock
      handOver();
    });
  });
}

/** Reloading stops the kernels and the timers, and only then releases the lock. */
async function handOver() {
  if (isHandingOver) return;
  isHandingOver = document.body.inert = true;
  try {
    for (const context of app ? unsaved(app) : []) await storeEdits(context);
  } catch (error) {
    // This page has the only copy of the edits, so it stays. The bar says to download them.
    isHandingOver = document.body.inert = false;
    throw error;
  }
  const url = new URL(location);
  const path = app?.shell.currentWidget?.context?.path;
  if (path) url.searchParams.set("path", path);
  history.replaceState({ handedOver: true }, "", url);
  // A running cell's output would otherwise bring up JupyterLab's "Leave site?" prompt.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.reload();
}

/** Save a document, or write a backup if the file is no longer this tab's to replace. */
async function storeEdits(context) {
  const { contents } = app.serviceManager;
  if ((releaseLock || !locks) && !(await isStale(contents, context))) return context.save();
  const [edited, stored] = [getEditorBytes(context), await readFile(contents, context.path)];
  if (stored && hasSameWork(context.path, edited, stored)) return;
  channel.postMessage({ backupPath: await writeBackup(contents, context.path, edited) });
}
