// A learner's work as a zip: the folder that `guesslib lab` would have, which grading reads as it is.

import { course } from "./bar.js";
import { isInstructors, isUntouched } from "./drive.js";
import { strFromU8, strToU8, unzipSync, zipSync } from "./fflate.js";
import { parseNotebook } from "./labextension/files.js";

// Lists the lessons that hold no work. On a newer site they could not be told from ones that do.
const UNTOUCHED = ".untouched-lessons";
const LESSON = /^(.*\/)?\d\d-[a-z0-9-]+\.ipynb$/;
const LITTER = /(^|\/)(__MACOSX|__pycache__|\.DS_Store|\.ipynb_checkpoints|\.jupyter|\.git|\.venv)(\/|$)|\/$/;
const MOST_BYTES = 100 * 2 ** 20;

/** A zip that cannot be loaded. Its message is the name of the dialog that says why. */
export class UnusableZip extends Error {}

export async function pack(files) {
  const entries = {};
  const untouched = [];
  for (const [path, bytes] of files) {
    if (isInstructors(path)) continue;
    if (await isUntouched(path, bytes)) untouched.push(path);
    entries[path] = withRealVersion(path, bytes);
  }
  return zipSync({ ...entries, [UNTOUCHED]: strToU8(untouched.join("\n")) });
}

/** The kernel calls itself Python 3.8. A grader with an older Python than ours needs the truth. */
function withRealVersion(path, bytes) {
  const notebook = parseNotebook(path, bytes);
  if (notebook?.metadata?.language_info?.version !== "3.8") return bytes;
  notebook.metadata.language_info.version = course.python;
  return strToU8(JSON.stringify(notebook, null, 1));
}

/** The work in a zip, by path. The zip may have a folder round it, as when it was zipped again. */
export function unpack(zip) {
  const entries = Object.entries(unzip(zip));
  const homes = new Set(entries.flatMap(([path]) => (LESSON.test(path) ? [LESSON.exec(path)[1] ?? ""] : [])));
  const home = [...homes].find((outer) => [...homes].every((each) => each.startsWith(outer)));
  if (home === undefined) throw new UnusableZip("not-work");

  const inside = entries.filter(([path]) => path.startsWith(home));
  const files = new Map(inside.map(([path, bytes]) => [path.slice(home.length), bytes]));
  const untouched = files.has(UNTOUCHED) ? strFromU8(files.get(UNTOUCHED)).split("\n") : [];
  for (const path of [UNTOUCHED, ...untouched]) files.delete(path);
  return files;
}

function unzip(zip) {
  let size = 0;
  const filter = ({ name, originalSize }) => {
    if (LITTER.test(name) || name.split("/").some((part) => ["", ".", ".."].includes(part))) return false;
    if ((size += originalSize) > MOST_BYTES) throw new UnusableZip("too-large");
    return true;
  };
  try {
    return unzipSync(zip, { filter });
  } catch (error) {
    throw error instanceof UnusableZip ? error : new UnusableZip("not-a-zip");
  }
}
