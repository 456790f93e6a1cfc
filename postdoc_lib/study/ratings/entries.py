"""The posters to be compared, each with the time that it took to make."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from postdoc_lib.errors import PostDocError


@dataclass(frozen=True)
class Entry:
    system: str
    document: str
    paper: Path
    poster: Path
    """A PDF, PNG or JPEG file."""
    seconds: float


def run_systems(
    commands: Mapping[str, Sequence[str]], papers: Mapping[str, Path], folder: Path
) -> Iterator[Entry]:
    """Time each command on each paper as its user would wait for it, start-up included.

    In a command, {paper} is the document and {out} a folder for its poster.pdf or poster.png.
    """
    for row, (document, paper) in enumerate(papers.items()):
        for column, (system, command) in enumerate(commands.items()):
            out = folder / f"{row}-{column}"
            out.mkdir(parents=True)
            words = [x.replace("{out}", str(out)).replace("{paper}", str(paper)) for x in command]
            seconds = _timed(words, f"{paper}: {system}")
            made = [path for kind in ("pdf", "png") if (path := out / f"poster.{kind}").exists()]
            if not made:
                raise PostDocError(f"{paper}: {system} wrote no poster.pdf or poster.png")
            yield Entry(system, document, paper, made[0], seconds)


def _timed(words: Sequence[str], culprit: str) -> float:
    started = perf_counter()
    try:
        subprocess.run(words, capture_output=True, text=True, errors="replace", check=True)
    except OSError as error:
        raise PostDocError(f"{culprit}: cannot run {words[0]} ({error.strerror})") from error
    except subprocess.CalledProcessError as error:
        last_words = error.stderr.strip().rpartition("\n")[2]
        raise PostDocError(f"{culprit} failed: {last_words}") from error
    return perf_counter() - started
