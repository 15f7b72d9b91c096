// The learner's files, as bytes by path.

import { course } from "./bar.js";
import { hasSameWork, toBytes } from "./labextension/files.js";

/** Every file, from the oldest to the newest. */
export async function readAll(contents) {
  const models = await walk(contents, "");
  models.sort((a, b) => new Date(a.last_modified) - new Date(b.last_modified));
  return new Map(models.map((model) => [model.path, toBytes(model)]));
}

async function walk(contents, path) {
  const model = await contents.get(path, { content: true });
  if (model.type !== "directory") return [model];
  return (await Promise.all(model.content.map((child) => walk(contents, child.path)))).flat();
}

/** Whether a file is one of this site's lessons, with nothing changed. */
export async function isUntouched(path, bytes) {
  if (!course.lessons.includes(path)) return false;
  const original = await fetch(`../files/${path}`).catch(() => null);
  return Boolean(original?.ok) && hasSameWork(path, bytes, new Uint8Array(await original.arrayBuffer()));
}

/** The site's settings and exercises are no work, and an import must not put old ones back. */
export function isInstructors(path) {
  return course.instructors.includes(path.split("/")[0]);
}
