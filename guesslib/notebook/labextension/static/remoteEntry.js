// The entry point of a prebuilt JupyterLab extension: a module federation container. The plugin
// imports no JupyterLab package, so it needs no bundler.
{
  const moduleUrl = new URL("overwrites.js", document.currentScript.src);

  async function get() {
    const { guardOverwrites } = await import(moduleUrl);
    const plugin = { id: "guesslib:overwrites", autoStart: true, activate: guardOverwrites };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {}).guesslib = { init() {}, get };
}
