// The bar above JupyterLab, and its dialogs. All their words are in lab.html.

const named = (key) =>
  Object.fromEntries([...document.querySelectorAll(`[data-gl-${key}]`)].map((each) => [each.getAttribute(`data-gl-${key}`), each]));

export const bar = named("part");
export const course = JSON.parse(document.getElementById("gl-course").textContent);
const notices = named("notice");
const dialogs = named("dialog");

/** Switch a notice on or off. Of those that are on, page.css shows the first. */
export function notice(name, on = true) {
  notices[name].hidden = !on;
}

/** Open a dialog. Each of `lists` fills the list of its name, or hides that part if it is empty. */
export function show(name, lists = {}) {
  for (const [key, lines] of Object.entries(lists)) {
    const part = dialogs[name].querySelector(`[data-list="${key}"]`);
    const items = lines.map((line) => Object.assign(document.createElement("li"), { textContent: line }));
    part.querySelector("ul").replaceChildren(...items);
    part.hidden = !lines.length;
  }
  dialogs[name].showModal();
}

/** Open a dialog as `show` does. Return the value of the button that closed it, or "" for Escape. */
export function ask(name, lists) {
  const dialog = dialogs[name];
  dialog.returnValue = "";
  show(name, lists);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

new ResizeObserver(() => {
  document.body.style.setProperty("--gl-bar", `${bar.whole.offsetHeight}px`);
  dispatchEvent(new Event("resize")); // JupyterLab lays itself out again
}).observe(bar.whole);
