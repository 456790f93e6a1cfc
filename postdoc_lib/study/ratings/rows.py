"""The rows of one rating file, however a spreadsheet or a person has saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from charset_normalizer import from_bytes
from openpyxl import load_workbook

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.ratings.questions import FORMAT, QUESTIONS, SCALE

COLUMNS = ("format", "rater", "poster", *QUESTIONS)
_DELIMITERS = ",;\t|"
_BLANKS = ("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")

Grid = list[list[str]]


@dataclass(frozen=True)
class Row:
    place: str
    """The file and the row, as a spreadsheet numbers it."""
    rater: str
    poster: str
    answers: dict[str, str]
    """As typed. Questions without an answer are left out."""


def read_rows(path: Path) -> list[Row]:
    """Titles, notes, blank rows, and columns and sheets of the rater's own are passed over."""
    try:
        grids = _grids(path)
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror or 'not an XLSX workbook'}") from error
    except (BadZipFile, KeyError, SyntaxError, csv.Error) as error:
        raise PostDocError(f"{path}: cannot be read; save it as XLSX or CSV") from error
    tables = {name: grid for name, grid in grids.items() if any(map(_is_header, grid))}
    if not tables:
        raise PostDocError(f"{path}: no row names the columns {', '.join(COLUMNS)}")
    rows = [
        row
        for name, grid in tables.items()
        for row in _rows(grid, f"{path}, sheet '{name}'" if len(tables) > 1 else str(path))
    ]
    if not rows:
        raise PostDocError(f"{path}: has no rows under its header")
    return rows


def score(typed: str) -> int | None:
    """The rating that a cell holds, or None when it is not on the scale."""
    number = _whole(typed)
    return number if number in SCALE else None


def _grids(path: Path) -> dict[str, Grid]:
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        sheets = load_workbook(io.BytesIO(content), data_only=True).worksheets
        return {sheet.title: [[_text(x) for x in row] for row in sheet.values] for sheet in sheets}
    text = str(from_bytes(content).best() or "")
    splits = (
        csv.reader(io.StringIO(text, newline=""), delimiter=one, skipinitialspace=True)
        for one in _DELIMITERS
    )
    grids = ([[_text(cell) for cell in row] for row in split] for split in splits)
    return {"": next((grid for grid in grids if any(map(_is_header, grid))), [])}


def _rows(grid: Grid, source: str) -> Iterator[Row]:
    columns: dict[str, int] = {}
    for number, cells in enumerate(grid, 1):
        place = f"{source}, row {number}"
        if _is_header(cells):
            columns = _columns(cells, place)
            continue
        own = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
        answers = {q: own[q] for q in QUESTIONS if own.get(q, "").lower() not in _BLANKS}
        names_a_poster = bool(own) and own["poster"] and own["rater"]
        if not (names_a_poster or any(text[0].isdigit() for text in answers.values())):
            continue
        if blank := [name for name in ("poster", "rater") if not own[name]]:
            raise PostDocError(f"{place}: has ratings but no {blank[0]}; fill it in or delete it")
        if _whole(own["format"]) != FORMAT:
            raise PostDocError(f"{place}: format is '{own['format']}'; this release reads {FORMAT}")
        yield Row(place, own["rater"].upper(), own["poster"].upper(), answers)


def _is_header(cells: Sequence[str]) -> bool:
    return len(set(map(_name, cells)) & set(map(_name, COLUMNS))) >= 4


def _columns(cells: Sequence[str], place: str) -> dict[str, int]:
    names = [_name(cell) for cell in cells]
    for column in COLUMNS:
        if (count := names.count(_name(column))) != 1:
            raise PostDocError(f"{place}: needs one column '{column}', and has {count}")
    return {column: names.index(_name(column)) for column in COLUMNS}


def _name(cell: str) -> str:
    """Case, punctuation and a remark such as "(1-5)" do not change which column it is."""
    return re.sub(r"\(.*\)|[^a-z]", "", cell.lower())


def _text(cell: object) -> str:
    text = unicodedata.normalize("NFKC", "" if cell is None else str(cell))
    return " ".join(re.sub("[\u200b-\u200f\ufeff]", "", text).split()).lstrip("'")


def _whole(typed: str) -> int | None:
    if not re.fullmatch(r"\+?\d{1,3}([.,]\d*)?([eE][+-]?\d\d?)?", typed):
        return None
    number = float(typed.replace(",", "."))
    return int(number) if number.is_integer() else None
