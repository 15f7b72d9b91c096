// Release 1.0 stored the files of every site on a host in one IndexedDB database. That database is
// only ever read: another site, or a tab that is still open, may be using it.

import { toBytes } from "./labextension/files.js";
import { scopeToSite, SITE_NAME, SITE_PATH } from "./site.js";

const LEGACY_DATABASE = "Guess the Number";
const LEGACY_REMINDER_KEY = "guesslib-passed-since-download";
const WORKSPACE_DATABASE = `JupyterLite Storage - ${SITE_PATH}`; // exists after any visit to this site
const FILE_STORE = "files";
const STATE_KEY = scopeToSite("legacy"); // { inherited, seen: { path: last_modified } }
export const REMINDER_KEY = scopeToSite("passed-since-download");

/** Create the site's database. If this browser used the site in release 1.0, copy the files in. */
export async function migrateLegacyStorage() {
  if (await databaseExists(SITE_NAME)) return;
  const stores = ((await databaseExists(WORKSPACE_DATABASE)) && (await readDatabase(LEGACY_DATABASE))) || new Map();
  // One transaction creates and fills the database, so an interrupted migration runs again.
  const request = indexedDB.open(SITE_NAME, 1);
  request.onupgradeneeded = () => {
    for (const [name, records] of stores) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of records) store.put(value, key);
    }
  };
  (await waitForResult(request)).close();
  writeState({ inherited: stores.size > 0, seen: getTimestamps(listFiles(stores)) });
  if (stores.size && localStorage.getItem(LEGACY_REMINDER_KEY) === "true") localStorage.setItem(REMINDER_KEY, true);
}

/**
 * Return the legacy database's `files` (path -> bytes, oldest first), and `unseenFiles`: those
 * written since the migration or the last `markSeen()`. `inherited` is whether they were migrated.
 */
export async function readLegacyFiles() {
  const models = listFiles(await readDatabase(LEGACY_DATABASE, [FILE_STORE]));
  const { inherited = false, seen = {} } = JSON.parse(localStorage.getItem(STATE_KEY)) ?? {};
  const toFiles = (selected) => new Map(selected.map((model) => [model.path, toBytes(model)]));
  return {
    inherited,
    files: toFiles(models),
    unseenFiles: toFiles(models.filter((model) => seen[model.path] !== model.last_modified)),
    markSeen: () => writeState({ inherited, seen: getTimestamps(models) }),
  };
}

function writeState(state) {
  localStorage.setItem(STATE_KEY, JSON.stringify(state));
}

function listFiles(stores) {
  const models = [...(stores?.get(FILE_STORE)?.values() ?? [])].filter(({ type }) => type !== "directory");
  return models.sort((a, b) => new Date(a.last_modified) - new Date(b.last_modified));
}

function getTimestamps(models) {
  return Object.fromEntries(models.map((model) => [model.path, model.last_modified]));
}

async function databaseExists(name) {
  return Boolean(await readDatabase(name, []));
}

/** Return the records of a database by store name and key, or null if it does not exist. */
async function readDatabase(name, storeNames = null) {
  const request = indexedDB.open(name);
  let isMissing = false;
  request.onupgradeneeded = () => {
    isMissing = true;
    request.transaction.abort(); // opening would otherwise create it
  };
  const database = await waitForResult(request).catch((error) => (isMissing ? null : Promise.reject(error)));
  if (!database) return null;
  try {
    const stores = new Map();
    for (const storeName of database.objectStoreNames) {
      if (storeNames && !storeNames.includes(storeName)) continue;
      const store = database.transaction(storeName).objectStore(storeName);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(waitForResult));
      stores.set(storeName, new Map(keys.map((key, index) => [key, values[index]])));
    }
    return stores;
  } finally {
    database.close();
  }
}

function waitForResult(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
