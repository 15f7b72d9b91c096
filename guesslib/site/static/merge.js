// Plans how incoming files join the local ones. Clocks differ between devices, so no timestamp is
// compared: where both sides have changed a lesson, the learner chooses. No version is discarded.

import { course } from "./bar.js";
import { isInstructors, isUntouched } from "./drive.js";
import { formatBackupPath, getCellSources, hasSameWork, parseNotebook } from "./labextension/files.js";

// A digest of games/ID.py as its cell saved it. It follows that file, and is no work itself.
const STAMP = /^games\/\.([^/]*)\.saved$/;
const GAME = /^games\/(?:passed\/)?([^/]*)\.py$/;
// Backups and history: each is written once, so the same name on two sides is no conflict.
const NUMBERED = /^(.*-(?:old|edited)-|games\/passed\/history\/.*-)\d+(\.[^./]*|)$/;
const PASS = /^games\/passed\/history\/(.*)(?<!-unsure|-edited)-\d+\.py$/;

/**
 * Compare two maps of path -> bytes. Return the `incoming` files that are new or differ, the paths
 * of `damaged` notebooks, and the `conflicts`: one for each lesson with its games, or other file.
 */
export async function compareFiles(local, allIncoming) {
  const incoming = new Map();
  const damaged = [];
  const conflictingPaths = new Map(); // by group
  for (const [path, bytes] of allIncoming) {
    const existing = local.get(path);
    if (isInstructors(path) || (existing && hasSameWork(path, existing, bytes)) || (await isUntouched(path, bytes))) continue;
    if (path.endsWith(".ipynb") && !parseNotebook(path, bytes)) {
      damaged.push(path);
      continue;
    }
    incoming.set(path, bytes);
    if (!existing || STAMP.test(path) || NUMBERED.test(path) || (await isUntouched(path, existing))) continue;
    conflictingPaths.set(getGroup(path), [...(conflictingPaths.get(getGroup(path)) ?? []), path]);
  }
  const conflicts = [...conflictingPaths].map(([group, paths]) => describeConflict(group, paths, local, allIncoming));
  return { incoming, damaged, conflicts: conflicts.sort((a, b) => a.group.localeCompare(b.group)) };
}

/**
 * Return the `writes` (path -> bytes, each backup before the file that it protects) that apply a
 * comparison, with the `loaded` groups and the `backups` to report. The incoming side wins the
 * conflicts whose group is in `acceptedGroups`.
 */
export function planMerge(local, { incoming, conflicts }, acceptedGroups) {
  const writes = new Map();
  const loaded = new Set();
  const backups = [];
  const conflictingPaths = new Set(conflicts.flatMap(({ paths }) => paths));
  const keepsLocal = (path) => conflictingPaths.has(path) && !acceptedGroups.has(getGroup(path));

  /** Add `bytes` to a numbered series, unless it has them. Return their path. */
  function append(formatPath, bytes) {
    const series = formatPath("");
    const isEqual = ([path, other]) => path.replace(NUMBERED, "$1$2") === series && hasSameWork(path, other, bytes);
    const match = [...local, ...writes].find(isEqual);
    if (match) return match[0];
    let number = 1;
    while (local.has(formatPath(number)) || writes.has(formatPath(number))) number++;
    writes.set(formatPath(number), bytes);
    return formatPath(number);
  }

  // Numbered files go first, so that they keep their names wherever those are free.
  const numbered = [...incoming].filter(([path]) => NUMBERED.test(path));
  for (const [path, bytes] of numbered.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))) {
    const [, prefix, extension] = NUMBERED.exec(path);
    const writeCount = writes.size;
    const isFree = !local.has(path) && !writes.has(path);
    const storedPath = append((number) => (isFree && number ? path : `${prefix}${number}${extension}`), bytes);
    if (writes.size > writeCount && !path.startsWith("games/")) loaded.add(storedPath);
  }

  for (const [path, bytes] of incoming) {
    if (NUMBERED.test(path)) continue;
    if (STAMP.test(path)) {
      const game = path.replace(STAMP, "games/$1.py");
      if (incoming.has(game) && !keepsLocal(game)) writes.set(path, bytes);
      continue;
    }
    if (conflictingPaths.has(path)) {
      const backupPath = append((number) => formatBackupPath(path, number), keepsLocal(path) ? bytes : local.get(path));
      if (getGroup(path) === path || !conflictingPaths.has(getGroup(path))) backups.push(backupPath);
    }
    if (keepsLocal(path)) continue;
    writes.set(path, bytes);
    if (!keepsLocal(getGroup(path))) loaded.add(getGroup(path));
  }
  return { writes, loaded: [...loaded].sort(), backups };
}

/** Return the lesson that a saved game belongs to. Any other file is its own group. */
function getGroup(path) {
  const id = (PASS.exec(path) ?? GAME.exec(path))?.[1];
  const step = id?.replace(/(?<=\d)[a-z]$/, ""); // "phase-4a" is practice in "phase-4"
  return course.lessons.find((lesson) => lesson.replace(/^\d\d-/, "") === `${step}.ipynb`) ?? path;
}

/** A pass that only one side's history has shows that the other side is not its successor. */
function describeConflict(group, paths, local, incoming) {
  const path = paths.includes(group) ? group : paths[0];
  const describeSide = (files, otherFiles) => {
    const otherPasses = listPasses(group, otherFiles);
    return {
      excerpt: extractDifference(path, files.get(path), otherFiles.get(path)),
      hasNewPass: listPasses(group, files).some((program) => !otherPasses.includes(program)),
    };
  };
  return { group, paths, local: describeSide(local, incoming), incoming: describeSide(incoming, local) };
}

function listPasses(group, files) {
  return [...files].filter(([path]) => PASS.test(path) && getGroup(path) === group).map(([, bytes]) => decode(bytes));
}

/** Return the cells of a notebook that the other version lacks, or the text of any other file. */
function extractDifference(path, bytes, otherBytes) {
  const otherSources = getCellSources(path, otherBytes) ?? [];
  const sources = getCellSources(path, bytes)?.filter((source) => !otherSources.includes(source));
  return (sources?.map((source) => source.trim()).join("\n\n") ?? decode(bytes)).trim();
}

function decode(bytes) {
  return new TextDecoder().decode(bytes);
}
