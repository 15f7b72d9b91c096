"""The site's configuration of JupyterLite takes effect."""


def test_extension_manager_is_disabled(tab):
    tab.open_editor("00-start-here.ipynb")
    sidebar_ids = tab.page.evaluate("[...jupyterapp.shell.widgets('left')].map(({ id }) => id)")
    assert sorted(sidebar_ids) == ["filebrowser", "jp-running-sessions", "table-of-contents"]
    assert not tab.page.evaluate("jupyterapp.commands.hasCommand('extensionmanager:toggle')")
