// Shared by every widget. widgets/base.py puts view.js and this file in front of the widget's own.

/** Make an anywidget module from `draw({ model, root })`, which may return a clean-up function. */
function widget(draw) {
  return {
    render({ model, el }) {
      const root = document.createElement("div");
      root.className = "gl";
      const listening = new AbortController();
      keepKeys(root, listening.signal);
      ignoreSecondClicks(root, listening.signal);
      el.append(root);
      // Once the root is gone, asleep.css shows the notice that says what to do.
      whenKernelGoes(model, () => root.remove(), listening.signal);
      const cleanUp = draw({ model, root });
      whenShown(root, () => greet(root, listening.signal));
      return () => {
        listening.abort();
        cleanUp?.();
      };
    },
  };
}

/**
 * Shift+Enter moves on to the next cell. That scrolls a verdict out of sight, and turns a guess
 * typed straight away into shortcuts that change the lesson. So bring the learner back.
 */
function greet(root, signal) {
  if (!wasJustRun(root)) return;
  const field = root.querySelector(":is(input, textarea):read-write");
  field?.focus({ preventScroll: true });
  if (!field) catchTab(root, signal);
  showOutput(root);
}

/** If the next key is Tab, go to the first control. Any other key carries on down the lesson. */
function catchTab(root, signal) {
  const cell = document.activeElement;
  const onKey = (event) => {
    const control = [...root.querySelectorAll("input, button")].find((each) => each.offsetParent);
    if (event.key !== "Tab" || event.target !== cell || !control) return;
    event.preventDefault();
    event.stopPropagation();
    control.focus();
  };
  window.addEventListener("keydown", onKey, { capture: true, once: true, signal });
}

/** A double click on a button counts once: by the second click, another may be in its place. */
function ignoreSecondClicks(root, signal) {
  let beganOnButton = false;
  const decide = (event) => {
    if (event.detail <= 1) {
      beganOnButton = root.contains(event.target.closest("button:not([data-repeats])"));
    } else if (beganOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["mousedown", "click", "dblclick"]) {
    window.addEventListener(type, decide, { capture: true, signal });
  }
}

/** Call `act` when the kernel is restarted, shut down or swapped, or when it dies. */
function whenKernelGoes(model, act, signal) {
  model.on("comm_live_update", act); // ipywidgets itself only notices a restart
  const session = model.widget_manager?.context?.sessionContext;
  const onStatus = (_, status) => ["autorestarting", "dead"].includes(status) && act();
  session?.kernelChanged.connect(act);
  session?.statusChanged.connect(onStatus);
  signal.addEventListener("abort", () => {
    session?.kernelChanged.disconnect(act);
    session?.statusChanged.disconnect(onStatus);
  });
}

/** Stop keys pressed in the widget from being JupyterLab shortcuts, except for Save. */
function keepKeys(root, signal) {
  const decide = (event) => {
    const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
    // On the focused element itself: JupyterLab matches a shortcut there before it looks further up.
    if (root.contains(event.target)) event.target.toggleAttribute("data-lm-suppress-shortcuts", !saves);
  };
  root.tabIndex = -1; // so that a click just beside a field does not give the keys to the cell
  window.addEventListener("keydown", decide, { capture: true, signal });
  // Escape goes back to the cell, where the shortcuts work again.
  root.addEventListener("keydown", ({ key }) => key === "Escape" && root.closest(".jp-Cell")?.focus());
}

/** Have a screen reader say `text`, even if it is what was said last. */
function announcer(root) {
  const region = document.createElement("div");
  region.className = "gl-unseen";
  region.setAttribute("role", "status");
  root.append(region);
  return (text) => {
    const words = document.createElement("span");
    words.textContent = text;
    region.replaceChildren(words);
  };
}

/** Call `send(line)` and empty the field each time Enter is pressed, even on an empty line. */
function onEnter(field, send) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const line = field.value;
    // Someone who is running cell after cell has not given an answer.
    if (event.shiftKey && !line) return field.closest(".jp-Cell")?.nextElementSibling?.focus();
    field.value = "";
    send(line);
  });
}
