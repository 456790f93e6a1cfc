"""A real JupyterLab on loopback in headless Chromium, to test and to time widgets in."""

import json
import math
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Page, sync_playwright

PATIENCE = 240
"""Seconds to wait for anything. Only a failure waits that long."""

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_KERNEL = {"name": "python3", "display_name": "Python 3"}
_STOPWATCH = """() => {
    const studio = document.querySelector(".pd-studio");
    const picture = studio.querySelector(".pd-poster");
    const before = picture.src;
    let start;
    window.delay = undefined;
    for (const kind of ["pointerdown", "input", "change"]) {
        addEventListener(kind, () => start ??= performance.now(), {capture: true, once: true});
    }
    picture.onload = () => window.delay = performance.now() - start;
    new MutationObserver((_, observer) => {
        if (studio.classList.contains("pd-busy")) return;
        observer.disconnect();
        if (picture.src === before) window.delay = "unchanged";
    }).observe(studio, {attributeFilter: ["class"]});
}"""


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def running_in_lab(
    code: str, folder: Path, width: int = 1600, height: int = 1000
) -> Iterator[Page]:
    """The page of a notebook in `folder` whose one cell holds `code`, and has been started."""
    cells = [nbformat.v4.new_code_cell(code)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    nbformat.write(notebook, folder / "poster.ipynb")
    with _server(folder) as (address, token), sync_playwright() as playwright:
        flags = [*_OFFLINE, "--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=flags, timeout=PATIENCE * 1000
        )
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}lab/tree/poster.ipynb?token={token}")
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.status === "idle" """
        )
        page.evaluate(
            """async () => {
                await jupyterapp.restored;
                jupyterapp.shell.collapseLeft();
                void jupyterapp.commands.execute("notebook:run-all-cells");
            }"""
        )
        yield page
        browser.close()


@contextmanager
def _server(folder: Path) -> Iterator[tuple[str, str]]:
    """With settings of its own, so that it neither reads nor changes the user's."""
    home, token = folder / ".jupyter", secrets.token_hex()
    home.mkdir()
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    environment = os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": token}
    log = home / "log"
    with (
        log.open("w") as file,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not (ready := list(home.glob("jpserver-*-open.html"))):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start: {log.read_text()}")
                time.sleep(0.1)
            details = ready[0].with_name(ready[0].name.replace("-open.html", ".json"))
            yield json.loads(details.read_text())["url"], token
        finally:
            server.terminate()


def seconds_to_preview(page: Page, action: Callable[[], object]) -> float:
    """On the browser's clock, from the input that `action` makes until the studio's preview has
    loaded anew. NaN if the change leaves the poster as it was."""
    page.evaluate(_STOPWATCH)
    action()
    milliseconds = page.wait_for_function("window.delay").json_value()
    return math.nan if milliseconds == "unchanged" else float(milliseconds) / 1000
