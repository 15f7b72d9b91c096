// Asks the learner which version of each conflicting lesson to use.

import { ask, bar } from "./bar.js";

const MAX_EXCERPT_LENGTH = 5000;

/** Return the groups whose incoming version was chosen, or null if the learner cancelled. */
export async function chooseVersions(conflicts) {
  if (!conflicts.length) return new Set();
  const fieldsets = conflicts.map(renderConflict);
  bar.conflicts.replaceChildren(...fieldsets);
  if ((await ask("conflicts")) !== "ok") return null;
  const accepted = conflicts.filter((_, index) => fieldsets[index].querySelector("[value=incoming]").checked);
  return new Set(accepted.map(({ group }) => group));
}

function renderConflict(conflict) {
  const fieldset = bar.conflict.content.firstElementChild.cloneNode(true);
  fieldset.querySelector("legend").textContent = conflict.group;
  const suggestedSide = conflict.incoming.hasNewPass && !conflict.local.hasNewPass ? "incoming" : "local";
  for (const element of fieldset.querySelectorAll("[data-side]")) {
    const { side } = element.dataset;
    const { excerpt, hasNewPass } = conflict[side];
    Object.assign(element.querySelector("input"), { name: conflict.group, checked: side === suggestedSide });
    element.querySelector(".gl-good").hidden = !hasNewPass;
    if (excerpt) element.querySelector("pre").textContent = excerpt.slice(0, MAX_EXCERPT_LENGTH);
  }
  return fieldset;
}
