// Asks the browser to keep the work and the site, and tells the learner how far it will.

import { bar, notice } from "./bar.js";
import { getOpenContexts } from "./labextension/overwrites.js";

const PATIENCE = 15000; // milliseconds

/** Returns whether the page has a service worker. A kernel that starts without one has no files. */
export async function startServiceWorker() {
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE, false));
  return Promise.race([takeControl().then(() => true), timeout]).catch(() => false);
}

async function takeControl() {
  const workers = navigator.serviceWorker;
  // The very address that JupyterLite asks for, so that it finds this one.
  const url = new URL("../service-worker.js?enableCache=false", import.meta.url).href;
  // A site in a parent directory has a service worker whose scope includes this page.
  if (workers.controller?.scriptURL !== url) {
    const controlled = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
    (await workers.register(url)).active?.postMessage("claim");
    await controlled;
  }
  // Without this note JupyterLite removes the service worker, and offline it cannot get another.
  const config = await (await fetch("../jupyter-lite.json")).json();
  localStorage.setItem(`${url}-version`, config["jupyter-config-data"].appVersion);
}

export function keepForOffline() {
  navigator.serviceWorker.onmessage = ({ data }) => (bar.offline.hidden &&= data !== "kept");
  navigator.serviceWorker.controller.postMessage("keep");
}

export async function watchStorage(app, hasServiceWorker) {
  notice("limited", !hasServiceWorker);
  warnOfFailedSaves(app.serviceManager.contents);
  saveWhenHidden(app);
  notice("not-kept", !(await navigator.storage?.persist?.()));
}

/** The open documents that have changes to save. */
export function unsaved(app) {
  return getOpenContexts(app).filter((context) => context.isReady && context.model.dirty);
}

export function saveAll(app) {
  return Promise.all(unsaved(app).map((context) => context.save()));
}

/** A tablet may close a tab that is out of sight, without asking. */
function saveWhenHidden(app) {
  document.addEventListener("visibilitychange", () => document.hidden && saveAll(app));
}

function warnOfFailedSaves(contents) {
  const save = contents.save.bind(contents);
  contents.save = async (...details) => {
    try {
      const saved = await save(...details);
      notice("not-saving", false);
      return saved;
    } catch (error) {
      notice("not-saving");
      throw error;
    }
  };
}
