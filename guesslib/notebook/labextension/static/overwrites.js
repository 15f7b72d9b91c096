// Backs up the version of a file that JupyterLab is about to discard: by either choice in
// its "File Changed" dialog, by an upload, or by Save As. The site imports this module too.
//
// A server hook cannot do this: a save request does not say which version the editor loaded.

import { getModel, hasSameWork, readFile, toBytes, writeBackup } from "./files.js";

const pendingSaves = new WeakMap(); // document context -> promise
const savingAs = new WeakSet(); // document contexts

/** Return the context of each open document. */
export function getOpenContexts(app) {
  return [...new Set([...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []))];
}

/** Return the document as its editor has it. */
export function getEditorBytes(context) {
  return new TextEncoder().encode(context.model.toString());
}

/** Return whether the file has been written since `context` last loaded or saved it. */
export async function isStale(contents, context) {
  const stored = await getModel(contents, context.path, { content: false, hash: true });
  if (!stored || !context.contentsModel) return false;
  const field = stored.hash && context.contentsModel.hash ? "hash" : "last_modified";
  return stored[field] !== context.contentsModel[field];
}

/** Show a notification with a button that opens the backup. */
export function announceBackup(app, path) {
  app.commands.execute("apputils:notify", {
    message: `There were two versions of this file. Nothing is lost: the other one is kept as ${path.split("/").at(-1)}`,
    type: "info",
    options: { autoClose: false, actions: [{ label: "Open it", commandId: "docmanager:open", args: { path } }] },
  });
}

export function guardOverwrites(app) {
  const guarded = new WeakSet();
  function guardNewContexts() {
    for (const context of getOpenContexts(app)) {
      if (guarded.has(context)) continue;
      guarded.add(context);
      serializeSaves(context);
      trackSaveAs(context);
      guardRevert(app, context);
    }
  }
  app.shell.currentChanged?.connect(guardNewContexts);
  app.shell.layoutModified?.connect(guardNewContexts);
  guardNewContexts();
  guardContents(app);
}

/** JupyterLab reports a conflict when a save overlaps a slow one from the same editor. */
function serializeSaves(context) {
  const save = context.save.bind(context);
  context.save = async () => {
    if (!pendingSaves.has(context)) {
      pendingSaves.set(context, save().finally(() => pendingSaves.delete(context)));
      return pendingSaves.get(context);
    }
    await pendingSaves.get(context);
    if (!context.isDisposed && context.model.dirty) await context.save();
  };
}

function trackSaveAs(context) {
  const saveAs = context.saveAs.bind(context);
  context.saveAs = (...parameters) => {
    savingAs.add(context);
    return saveAs(...parameters).finally(() => savingAs.delete(context));
  };
}

/** A revert during a save comes from the "File Changed" dialog, and discards the editor's version. */
function guardRevert(app, context) {
  const revert = context.revert.bind(context);
  context.revert = async () => {
    if (pendingSaves.has(context)) {
      const stored = await readFile(app.serviceManager.contents, context.path);
      await backUp(app, context.path, getEditorBytes(context), stored);
    }
    return revert();
  };
}

/** If a backup cannot be written, the operation fails and the stored file is unchanged. */
function guardContents(app) {
  const { contents } = app.serviceManager;
  const save = contents.save.bind(contents);
  const remove = contents.delete.bind(contents);

  contents.save = async (path, model = {}) => {
    const context = getOpenContexts(app).find((open) => open.path === path && pendingSaves.has(open));
    const startsUpload = Boolean(model.name) && (model.chunk ?? 1) === 1;
    if (startsUpload || (context && (await isStale(contents, context)))) {
      await backUp(app, path, await readFile(contents, path), toBytes(model));
    }
    return save(path, model);
  };

  // Save As deletes the file that it replaces.
  contents.delete = async (path) => {
    const context = getOpenContexts(app).find((open) => savingAs.has(open));
    if (context) await backUp(app, path, await readFile(contents, path), getEditorBytes(context));
    return remove(path);
  };
}

async function backUp(app, path, discarded, retained) {
  if (!discarded || (retained && hasSameWork(path, discarded, retained))) return;
  announceBackup(app, await writeBackup(app.serviceManager.contents, path, discarded));
}
