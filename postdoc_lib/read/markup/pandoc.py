"""Run pandoc in its sandbox, where it can open no file and no URL."""

import json
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from typing import Any

from postdoc_lib import watchdog
from postdoc_lib.errors import PostDocError, require

_MEMORY = "-M3000M"
_SECONDS, _SECONDS_A_MEGABYTE = 20, 30
_DIVIDER = "POSTDOCDIVIDER"
_OUT_OF_MEMORY = 251

Tree = dict[str, Any]


def parse(source: bytes, dialect: str) -> Tree:
    tree: Tree = json.loads(_run(source, dialect, "json"))
    return tree


def convert_maths(formulas: Sequence[Tree], like: Tree, target: str) -> list[str]:
    """Each formula as `target` writes it. `like` gives the version of the tree."""
    divider = {"t": "Para", "c": [{"t": "Str", "c": _DIVIDER}]}
    blocks = [block for one in formulas for block in ({"t": "Para", "c": [one]}, divider)]
    source = json.dumps(like | {"meta": {}, "blocks": blocks}).encode()
    written = _run(source, "json", target).decode().split(_DIVIDER) if formulas else [""]
    return [text.strip() for text in written[:-1]] if len(written) == len(formulas) + 1 else []


def _run(source: bytes, dialect: str, target: str) -> bytes:
    options = ["+RTS", _MEMORY, "-RTS", "--sandbox", "--quiet", "--wrap=none"]
    seconds = _SECONDS + _SECONDS_A_MEGABYTE * len(source) // 10**6
    command = [_program(), *options, "--from", dialect, "--to", target]
    watchdog.allow(3 * seconds)  # Also for what is then made of its answer.
    try:
        done = subprocess.run(command, input=source, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired as error:
        raise PostDocError(f"pandoc could not make sense of it in {seconds} seconds") from error
    if done.returncode == _OUT_OF_MEMORY:
        raise PostDocError("pandoc needs more than its limit of 3 GB of memory to read it")
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        # Its line numbers count through the included files, so they would mislead.
        cause = re.sub(r"^Error at .*?column \d+\): ", "", said) if dialect == "latex" else said
        raise PostDocError(f"pandoc cannot read it: {cause[:200]}")
    return done.stdout


@cache
def _program() -> str:
    require("pypandoc", "formats", "reading this kind of file")
    import pypandoc

    return str(pypandoc.get_pandoc_path())
