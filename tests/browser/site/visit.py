"""Drives the site in Chromium, for its tests and its benchmark."""

import zipfile
from contextlib import contextmanager

from guesslib.site.server import HOST
from tests.browser.lab import PATIENCE, Lab

ONLY_LOOPBACK = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"
_EXECUTE = """async ([code, seconds]) => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const future = kernel.requestExecute({ code });
    let printed = "";
    future.onIOPub = ({ content }) => (printed += content.text ?? content.traceback ?? "");
    const late = new Promise((resolve) => setTimeout(resolve, seconds * 1000, null));
    return Promise.race([future.done.then(() => printed), late]);
}"""


class Visit(Lab):
    """One tab on the site."""

    def __init__(self, host, page, url=None):
        super().__init__(host, page, folder=None)
        self.url = url or host.url
        page.set_default_timeout(PATIENCE * 1000)

    def new_tab(self, url=None):
        """Return an empty tab of the same browser profile, for this site or the one at `url`."""
        return Visit(self.server, self.page.context.new_page(), url or self.url)

    def open(self, name=None):
        """Load the site afresh, by its root or on one notebook."""
        self.page.goto(self.url + (f"lab/index.html?path={name}" if name else ""))
        self.wait_for_kernel(name or "")

    def open_editor(self, name):
        """Load the site on one notebook, without waiting for Python."""
        self.page.goto(f"{self.url}lab/index.html?path={name}")
        self.wait_for_editor(name)

    def wait_for_editor(self, name):
        script = """name => {
            const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path === name && panel.isRevealed;
        }"""
        self.page.wait_for_function(script, arg=name)

    def wait_for_kernel(self, name=""):
        super().wait_for_kernel(name)
        self.notice("loading").and_(self.page.locator("[hidden]")).wait_for(state="attached")

    def notice(self, name):
        return self.page.locator(f'[data-gl-notice="{name}"]')

    def go_offline(self):
        """Wait until the site says that it is stored, and take the host away."""
        self.page.locator('[data-gl-part="offline"]:not([hidden])').wait_for(state="attached")
        self.server.online = False

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def scratch(self, source):
        """Run code in a new cell at the end of the notebook. Returns its output."""
        return self.run(self.add_cell(source))

    def start(self, source):
        """The same, without waiting for the cell to finish."""
        index = self.add_cell(source)
        self._with_notebook(f"notebook.activeCellIndex = {index}")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
        return self.output(index)

    def add_cell(self, source):
        script = """source => {
            const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
            notebook.addCell({ cell_type: "code", source, metadata: { trusted: true } });
            return notebook.cells.length - 1;
        }"""
        return self.page.evaluate(script, source)

    def execute(self, code, seconds=PATIENCE):
        """What the code prints in the kernel, or None if it has not finished by then."""
        return self.page.evaluate(_EXECUTE, [code, seconds])

    def download(self, folder):
        with self.page.expect_download() as started:
            self.press("Download my work")
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def download_files(self, directory):
        """Press "Download my work". Return the zip's files as bytes by path."""
        with zipfile.ZipFile(self.download(directory)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def choose_zip(self, path):
        """Press "Load my work" and choose a file. Return the dialog that opens."""
        with self.page.expect_file_chooser() as chooser:
            self.press("Load my work")
        chooser.value.set_files(path)
        return self.page.locator(".gl-dialog[open]")

    def load(self, path):
        """Load a zip, and press OK in each dialog. Return the text of the last."""
        dialog = self.choose_zip(path)
        if dialog.get_attribute("data-gl-dialog") == "conflicts":
            self.press("OK")
        said = dialog.inner_text()
        self.press("OK")
        return said


@contextmanager
def visiting(browser, host, **options):
    """A tab in a browser profile of its own, which must ask no other host for anything."""
    context = browser.new_context(**{"viewport": {"width": 1200, "height": 1000}, **options})
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda event: print("Uncaught in the page:", event.error.stack))
    page = context.new_page()
    try:
        yield Visit(host, page)
    finally:
        context.close()
    origin = f"http://{HOST}:{host.server_port}/"
    assert [url for url in asked if not url.removeprefix("blob:").startswith(origin)] == []
