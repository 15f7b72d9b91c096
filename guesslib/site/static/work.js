// "Download my work" and "Load my work". Neither needs Python, so both work while it is stuck.

import { ask, bar, notice, show } from "./bar.js";
import { chooseVersions } from "./conflict_dialog.js";
import { readAll } from "./drive.js";
import { formatBackupPath, hasSameWork, writeBackup, writeFile } from "./labextension/files.js";
import { getEditorBytes, getOpenContexts, isStale } from "./labextension/overwrites.js";
import { readLegacyFiles, REMINDER_KEY } from "./legacy_storage.js";
import { compareFiles, planMerge } from "./merge.js";
import { unsaved } from "./storage.js";
import { pack, unpack, UnusableZip } from "./work_zip.js";

const ZIP = "my-work.zip";
const PASSES = "games/passed/";

export function offerWork(app) {
  bar.download.onclick = () => download(app).catch(explain);
  bar.load.onclick = () => bar.file.click();
  bar.file.onchange = () => {
    const [file] = bar.file.files;
    if (file) load(app, file).catch(explain).finally(() => (bar.file.value = ""));
  };
  app.serviceManager.contents.fileChanged.connect((_, { newValue }) => {
    if (newValue?.path?.startsWith(PASSES)) remind(true);
  });
  remind(isReminding());

  bar["review-legacy"].onclick = () => offerLegacyFiles(app, "unseenFiles").catch(explain);
  bar["review-all-legacy"].onclick = () => offerLegacyFiles(app, "files").catch(explain);
  addEventListener("focus", () => checkLegacyFiles(app));
  checkLegacyFiles(app);
}

async function download(app) {
  // A tab of release 1.0 may have newer work. Failing to read that must not prevent a rescue.
  if (await checkLegacyFiles(app).catch(() => false)) await offerLegacyFiles(app, "unseenFiles", { quiet: true });
  const zip = new Blob([await pack(await readWork(app))], { type: "application/zip" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(zip), download: ZIP }).click();
  remind(false);
}

/** Return the stored files with the editors' unsaved changes, which the browser may refuse to save. */
async function readWork(app) {
  const { contents } = app.serviceManager;
  // An autosave may finish after its file has been read, so list the edited documents first too.
  const edited = unsaved(app);
  const files = await readAll(contents);
  for (const context of new Set([...edited, ...unsaved(app)])) {
    if (context.isDisposed) continue;
    const bytes = getEditorBytes(context);
    let { path } = context;
    // A stale editor must not hide the newer file, so its version goes beside that.
    if ((await isStale(contents, context)) && !hasSameWork(path, bytes, files.get(path))) {
      for (let number = 1; files.has(path); number++) path = formatBackupPath(context.path, number);
    }
    files.set(path, bytes);
  }
  return files;
}

async function load(app, file) {
  const report = await importFiles(app, unpack(new Uint8Array(await file.arrayBuffer())));
  if (report) showReport(report);
}

/** Merge `incoming` into the learner's files. Return what changed, or null if they cancelled. */
async function importFiles(app, incoming) {
  const acceptedGroups = await chooseVersions((await compareFiles(await readWork(app), incoming)).conflicts);
  if (!acceptedGroups) return null;
  app.shell.node.inert = true; // a keystroke between saving and reloading an editor would be lost
  return applyMerge(app, incoming, acceptedGroups).finally(() => (app.shell.node.inert = false));
}

async function applyMerge(app, incoming, acceptedGroups) {
  const { contents } = app.serviceManager;
  await storeEditors(app);
  // A running cell may have written files while the dialog was open, so they are compared again.
  const local = await readAll(contents);
  const comparison = await compareFiles(local, incoming);
  const { writes, loaded, backups } = planMerge(local, comparison, acceptedGroups);
  const wasReminding = isReminding();
  for (const [path, bytes] of writes) {
    await writeFile(contents, path, bytes);
    await getOpenContexts(app).find((context) => context.path === path)?.revert();
  }
  remind(wasReminding);
  return { loaded, kept: backups, damaged: comparison.damaged };
}

async function storeEditors(app) {
  const { contents } = app.serviceManager;
  for (const context of unsaved(app)) {
    if (await isStale(contents, context)) await writeBackup(contents, context.path, getEditorBytes(context));
    else await context.save();
  }
}

function showReport(report) {
  if (Object.values(report).some((paths) => paths.length)) show("loaded", report);
  else show("nothing-new");
}

/** Return the lessons and other files in `files` that hold work which this site lacks. */
async function listNewWork(app, files) {
  if (!files.size) return [];
  const local = await readWork(app);
  const comparison = await compareFiles(local, files);
  return planMerge(local, comparison, new Set(comparison.conflicts.map(({ group }) => group))).loaded;
}

/** Update the offer of release 1.0's files. Return whether this site's own may be among the new ones. */
async function checkLegacyFiles(app) {
  const { files, unseenFiles, inherited } = await readLegacyFiles();
  const hasNewWork = (await listNewWork(app, unseenFiles)).length > 0;
  bar.legacy.hidden = !files.size;
  notice("legacy", hasNewWork);
  return hasNewWork && inherited;
}

/** They may belong to another site on this host, so the learner decides. */
async function offerLegacyFiles(app, selection, { quiet = false } = {}) {
  const legacy = await readLegacyFiles();
  const paths = await listNewWork(app, legacy[selection]);
  if (!paths.length) return show("nothing-new");
  const answer = await ask("legacy", { paths });
  const report = answer === "import" && (await importFiles(app, legacy[selection]));
  if (!report && answer !== "ignore") return;
  legacy.markSeen();
  notice("legacy", false);
  if (report && !quiet) showReport(report);
}

function isReminding() {
  return localStorage.getItem(REMINDER_KEY) === "true";
}

function remind(on) {
  notice("reminder", on);
  localStorage.setItem(REMINDER_KEY, on);
}

function explain(error) {
  if (error instanceof UnusableZip) show(error.message);
  else show("failed", { cause: [String(error)] });
}
