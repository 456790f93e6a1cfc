"""Ends a process that a damaged file has hung or bloated. Only our own workers switch it on."""

import faulthandler
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

MAX_EXTRA_BYTES = 3_000_000_000
_watching: list[IO[str]] = []


@contextmanager
def watching() -> Iterator[None]:
    with Path(os.devnull).open("w") as silence, _memory_cap():
        _watching.append(silence)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            _watching.clear()


def allow(seconds: float) -> None:
    """The next step gets this long. Unlike a signal, this also stops a call into C."""
    if _watching:
        faulthandler.dump_traceback_later(seconds, exit=True, file=_watching[0])


@contextmanager
def _memory_cap() -> Iterator[None]:
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    cap = min([used + MAX_EXTRA_BYTES, *(one for one in before if one != resource.RLIM_INFINITY)])
    resource.setrlimit(resource.RLIMIT_DATA, (cap, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
