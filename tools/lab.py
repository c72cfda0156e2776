"""A real JupyterLab on loopback, driven by Chromium.

Set COURSE_PYTHON to serve it, and its kernels, from another environment.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
PATIENCE = 60_000  # ms
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
)


@dataclass
class Lab:
    browser: Browser
    folder: Path
    port: int
    token: str

    def write(self, name: str, *cells: str) -> str:
        """Save a notebook of these code cells in the served folder."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def address(self, name: str, notebook_7: bool = False) -> str:
        place = "notebooks" if notebook_7 else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        return f"http://127.0.0.1:{self.port}/{place}/{name}?token={self.token}"

    @contextmanager
    def open(
        self,
        name: str,
        width: int = 1280,
        height: int = 720,
        scale: float = 1,
        touch: bool = False,
        notebook_7: bool = False,
    ) -> Iterator[Page]:
        """A notebook in a new window, with its kernel ready."""
        with self.browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale, has_touch=touch
        ) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(self.address(name, notebook_7))
            wait_for_kernel(page)
            yield page
            finish(page, f"{NOTEBOOK}.sessionContext.shutdown()")


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[Lab]:
    """Serve a folder, with none of this user's Jupyter settings."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        for plugin, values in SETTINGS.items():
            path = Path(scratch, "lab/user-settings/@jupyterlab", f"{plugin}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))
        token = secrets.token_hex()
        private = {f"JUPYTER_{kind}_DIR": scratch for kind in ("CONFIG", "DATA", "RUNTIME")}
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--log-level=ERROR",
        ]
        options += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        options += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        with Path(scratch, "log").open("w") as log:
            server = subprocess.Popen(
                [os.environ.get("COURSE_PYTHON", sys.executable), "-m", "jupyterlab", *options],
                cwd=folder,
                stderr=log,
                env=os.environ | private | {"JUPYTER_TOKEN": token},
            )
        try:
            port = _port_of(server, Path(scratch))
            with playwright.chromium.launch(executable_path=CHROMIUM) as browser:
                yield Lab(browser, folder, port, token)
        finally:
            server.terminate()
            server.wait(60)


def _port_of(server: subprocess.Popen[bytes], runtime: Path) -> int:
    for _ in range(600):
        for path in runtime.glob("jpserver-*.json"):
            if text := path.read_text():
                return json.loads(text)["port"]
        if server.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(runtime / 'log').read_text()}")


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(KERNEL_IS_IDLE)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def finish(page: Page, promise: str) -> None:
    """Wait for a promise in the page. A kernel that has died would leave it pending for ever."""
    late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE}, Error('No answer came.')))"
    page.evaluate(f"async () => {{ await Promise.race([{promise}, {late}]) }}")


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands, and wait for it to finish."""
    finish(page, f"window.jupyterapp.commands.execute({name!r}, {json.dumps(arguments)})")


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")


def show_cell(page: Page, text: str) -> Locator:
    """Select the first code cell that contains the text, and scroll to its output."""
    page.evaluate(
        f"""async text => {{
            const notebook = {NOTEBOOK}.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(
                cell => cell.model.type == "code" && cell.model.sharedModel.source.includes(text));
            await notebook.scrollToItem(notebook.activeCellIndex, "center");
        }}""",
        text,
    )
    output = page.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")
    output.scroll_into_view_if_needed()
    return output


def handle(scope: Page | Locator, label: str) -> Locator:
    """The handle of the slider with this label."""
    return scope.locator(f'.widget-slider:has(label:text("{label}")) .noUi-handle')


def drag(page: Page, slider_handle: Locator, to: float, steps: int = 20) -> None:
    """Drag to a share of the track, from 0 to 1. The mouse button stays down."""
    slider_handle.hover()
    track = slider_handle.locator("xpath=../..").bounding_box()
    assert track
    page.mouse.down()
    page.mouse.move(track["x"] + to * track["width"], track["y"], steps=steps)
