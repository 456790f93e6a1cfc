"""Time whole processes, and make documents of any length to time them on."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil
import pypdfium2 as pdfium

from postdoc_lib.study.cache import code_digest, digest
from postdoc_lib.study.cache.code import versions
from postdoc_lib.study.embeddings import identity

COMMAND = Path(sys.executable).with_name("postdoc")
_PRODUCT = ("cli.py", "__init__.py", "pipeline", "editor")
_LOOK_EVERY = 0.25


def run(*command: object, status: int = 0) -> dict[str, float]:
    """Wall seconds, and the peak memory of the process together with its children."""
    # An installed package has compiled bytecode, so every contender gets its own.
    environment = {name: value for name, value in os.environ.items() if "BYTECODE" not in name}
    environment["ORT_DISABLE_TELEMETRY"], quiet = "1", subprocess.DEVNULL
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(list(map(str, command)), env=environment, stdout=quiet, stderr=quiet)
    watched = psutil.Process(process.pid)
    with ThreadPoolExecutor(1) as pool:
        ended = pool.submit(lambda: (process.wait(), time.perf_counter()))
        while not wait([ended], _LOOK_EVERY).done:
            with suppress(psutil.Error):
                family = [watched, *watched.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in family))
    code, end = ended.result()
    assert code == status, command
    return {"seconds": end - start, "MB": peak / 1e6}


def machine() -> str:
    return f"{psutil.cpu_count()} cores ({platform.machine()})"


def conditions(*peers: str) -> str:
    """What a kept timing depends on: all of the product, its peers' versions and this machine."""
    return digest(code_digest(*_PRODUCT), versions(*peers), identity(), this_machine())


def this_machine() -> str:
    return digest(platform.node(), machine())


def joined(papers: Sequence[Path], pages: int, target: Path) -> Path:
    """The papers end to end, again and again, up to so many pages."""
    whole = pdfium.PdfDocument.new()
    for path in cycle(papers):
        paper = pdfium.PdfDocument(path)
        whole.import_pages(paper, list(range(min(len(paper), pages - len(whole)))))
        if len(whole) == pages:
            break
    whole.save(target)
    return target
