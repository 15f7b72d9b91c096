// Reads, compares and writes files as bytes, through JupyterLab's contents manager.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Return the content of a contents model as bytes. */
export function toBytes({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  return encoder.encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

/** Return the notebook that a file holds, or null. */
export function parseNotebook(path, bytes) {
  try {
    const notebook = path.endsWith(".ipynb") && JSON.parse(decoder.decode(bytes));
    return notebook.cells.every((cell) => "source" in cell) ? notebook : null;
  } catch {
    return null;
  }
}

/** Return the source of each cell, or null if the file is not a notebook. */
export function getCellSources(path, bytes) {
  return parseNotebook(path, bytes)?.cells.map((cell) => [cell.source].flat().join("")) ?? null;
}

/** Return whether two versions of a file are equal, ignoring a notebook's outputs and metadata. */
export function hasSameWork(path, left, right) {
  const [leftSources, rightSources] = [left, right].map((bytes) => getCellSources(path, bytes));
  const [a, b] = leftSources && rightSources ? [leftSources, rightSources] : [left, right];
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Return the model of `path`, or null if it does not exist. */
export async function getModel(contents, path, options) {
  try {
    return await contents.get(path, options);
  } catch (error) {
    if (error.response?.status === 404) return null;
    throw error;
  }
}

/** Return the bytes of `path`, or null if it does not exist. */
export async function readFile(contents, path) {
  const model = await getModel(contents, path, { type: "file", content: true });
  return model && toBytes(model);
}

/** Write a file, creating its parent directories. */
export async function writeFile(contents, path, bytes) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const directory = parts.slice(0, depth).join("/");
    if (await getModel(contents, directory, { content: false })) continue;
    await contents.save(directory, { type: "directory", format: "json" });
  }
  const notebook = parseNotebook(path, bytes);
  if (notebook) return contents.save(path, { type: "notebook", format: "json", content: notebook });
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return contents.save(path, { type: "file", format: "base64", content });
}

/** Name a backup as `guesslib restore` does: "a.py" and 1 give "a-old-1.py". */
export function formatBackupPath(path, number) {
  return path.replace(/(\.[^./]*)?$/, `-old-${number}$1`);
}

/** Store `bytes` as a backup of `path`, unless an equal backup exists. Return the backup's path. */
export async function writeBackup(contents, path, bytes) {
  for (let number = 1; ; number++) {
    const backupPath = formatBackupPath(path, number);
    const existing = await readFile(contents, backupPath);
    if (!existing) await writeFile(contents, backupPath, bytes);
    if (!existing || hasSameWork(path, existing, bytes)) return backupPath;
  }
}
