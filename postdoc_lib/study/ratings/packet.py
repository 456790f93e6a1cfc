"""Build a blinded packet: a folder for each rater, and a key that stays with the organiser."""

import hashlib
import io
import random
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal

import nbformat
from PIL import Image, ImageOps
from pydantic import BaseModel, ValidationError

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.opening import open_pdf
from postdoc_lib.store.folder import staged
from postdoc_lib.study.ratings.entries import Entry
from postdoc_lib.study.ratings.spreadsheet import write_spreadsheet
from postdoc_lib.study.ratings.tasks import TASKS_FILE, Assignment, Task

KEY_FILE = "key.json"
_PIXELS = 3000
# Without digits and vowels, no spreadsheet takes a code for a number, a date or a word.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_OPENS_THE_FORM = 'from postdoc_lib.study.ratings.form import RatingForm\n\nRatingForm(".")'


class Identity(BaseModel, frozen=True):
    system: str
    document: str
    seconds: float


class Key(BaseModel, frozen=True):
    format: Literal[1] = 1
    posters: dict[str, Identity]
    """By their codes."""


def build_packet(entries: Sequence[Entry], folder: Path, raters: int = 3, seed: int = 0) -> Key:
    """Write raters/R1, raters/R2... and the key into `folder`."""
    if (folder / KEY_FILE).exists():
        raise PostDocError(f"{folder}: holds a packet, which ratings may rely on; use a new folder")
    _check_design(entries, raters)
    pictures = {entry: _pixels_only(entry.poster) for entry in entries}
    codes = {entry: _code(entry, pictures[entry], seed) for entry in entries}
    if len(set(codes.values())) < len(codes):
        raise PostDocError(f"{folder}: two posters drew the same code; use another seed")
    key = Key(
        posters={
            code: Identity(system=entry.system, document=entry.document, seconds=entry.seconds)
            for entry, code in codes.items()
        }
    )
    with staged(folder, force=False) as stage:
        for number, order in enumerate(orders(entries, raters, seed), 1):
            _write_rater(stage / "raters" / f"R{number}", order, codes, pictures)
        (stage / KEY_FILE).write_text(key.model_dump_json(indent=1), encoding="utf-8")
        # It holds other people's papers, and a key that raters must not come across.
        (stage / ".gitignore").write_text("*\n", encoding="utf-8")
    (folder / "returned").mkdir(exist_ok=True)
    return key


def load_key(folder: Path) -> Key:
    path = folder / KEY_FILE
    try:
        return Key.model_validate_json(path.read_bytes())
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror}; build the packet first") from error
    except ValidationError as error:
        raise PostDocError(f"{path}: not a key of format 1") from error


def orders(entries: Sequence[Entry], raters: int, seed: int) -> list[list[Entry]]:
    """Each rater's order. A paper's posters stay together, so that it is read once.

    Papers are shuffled for each rater. Their posters follow the shuffled rows of Latin squares,
    so that every system takes every place equally often and yet no place gives a system away.
    """
    chance = random.Random(seed)
    found = {(entry.document, entry.system): entry for entry in entries}
    documents = sorted({entry.document for entry in entries})
    systems = sorted({entry.system for entry in entries})
    rows: list[list[str]] = []
    result = []
    for _ in range(raters):
        while len(rows) < len(documents):
            first = chance.sample(systems, len(systems))
            rows += [first[turn:] + first[:turn] for turn in range(len(systems))]
        own, rows = chance.sample(rows[: len(documents)], len(documents)), rows[len(documents) :]
        papers = chance.sample(documents, len(documents))
        result.append([found[p, s] for p, row in zip(papers, own, strict=True) for s in row])
    return result


def _check_design(entries: Sequence[Entry], raters: int) -> None:
    systems = sorted({entry.system for entry in entries})
    if len(systems) < 2 or raters < 1:
        raise PostDocError("a packet needs two or more systems and one or more raters")
    counts = Counter((entry.document, entry.system) for entry in entries)
    for entry in entries:
        for system in systems:
            if (count := counts[entry.document, system]) != 1:
                raise PostDocError(f"{entry.paper}: has {count} posters by {system}, not one")


def _pixels_only(poster: Path) -> bytes:
    """One size and no metadata: a PDF's producer or a file's type would name the system."""
    if poster.suffix.lower() == ".pdf":
        with closing(open_pdf(poster)) as pdf:
            picture = pdf[0].render(_PIXELS / max(pdf.get_page_size(0))).to_pil().copy()
    else:
        try:
            picture = ImageOps.exif_transpose(Image.open(poster)).convert("RGBA")
        except OSError as error:
            raise PostDocError(f"{poster}: not a PDF, PNG or JPEG file") from error
    picture = ImageOps.contain(picture, (_PIXELS, _PIXELS), Image.Resampling.LANCZOS)
    bare = Image.new("RGB", picture.size, "white")
    bare.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    bare.save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return file.getvalue()


def _code(entry: Entry, picture: bytes, seed: int) -> str:
    """It depends on the picture, so that ratings of other posters never pass for this one's."""
    digest = hashlib.sha256(repr((seed, entry.document, entry.system)).encode() + picture).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:5])


def _write_rater(
    folder: Path,
    order: Sequence[Entry],
    codes: Mapping[Entry, str],
    pictures: Mapping[Entry, bytes],
) -> None:
    (folder / "papers").mkdir(parents=True)
    (folder / "posters").mkdir()
    papers: dict[str, str] = {}
    tasks = []
    for place, entry in enumerate(order, 1):
        if entry.document not in papers:
            papers[entry.document] = f"papers/paper-{len(papers) + 1}{entry.paper.suffix}"
            shutil.copyfile(entry.paper, folder / papers[entry.document])
        picture = f"posters/{place:02}-{codes[entry]}.jpg"
        (folder / picture).write_bytes(pictures[entry])
        paper = papers[entry.document]
        tasks.append(Task(poster=codes[entry], picture=picture, paper=paper, seconds=entry.seconds))
    assignment = Assignment(rater=folder.name, tasks=tuple(tasks))
    (folder / TASKS_FILE).write_text(assignment.model_dump_json(indent=1), encoding="utf-8")
    write_spreadsheet(assignment, folder / "ratings.xlsx")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(_OPENS_THE_FORM)])
    nbformat.write(notebook, folder / "rate.ipynb")
