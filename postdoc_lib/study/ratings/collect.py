"""Check the raters' files against the key, and unblind them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.ratings.packet import Key
from postdoc_lib.study.ratings.questions import QUESTIONS
from postdoc_lib.study.ratings.rows import Row, read_rows, score

_MOST_NAMED = 8


def rating_files(packet: Path) -> list[Path]:
    """All that was put in returned/, and whatever has been filled in inside the packet itself."""
    returned = [path for path in packet.glob("returned/**/*") if path.is_file()]
    in_place = [*packet.glob("raters/*/*.csv"), *packet.glob("raters/*/*.xlsx")]
    return sorted(
        path
        for path in (*returned, *in_place)
        # Hidden files, and the locks that an open spreadsheet leaves.
        if not path.name.startswith((".", "~$"))
        and (path in returned or any(row.answers for row in read_rows(path)))
    )


def read_ratings(files: Sequence[Path], key: Key, allow_missing: bool = False) -> pd.DataFrame:
    """A row for each rating: rater, document, system, question, score."""
    rows = [row for path in files for row in read_rows(path)]
    problems = [*_faults(rows, key), *([] if allow_missing else _gaps(rows, key))]
    if problems:
        more = f"; and {len(problems) - _MOST_NAMED} more" if problems[_MOST_NAMED:] else ""
        raise PostDocError("; ".join(problems[:_MOST_NAMED]) + more)
    ratings = [
        (row.rater, identity.document, identity.system, question, score(row.answers[question]))
        for code, identity in key.posters.items()
        for row in sorted((row for row in rows if row.poster == code), key=lambda row: row.rater)
        for question in row.answers
    ]
    return pd.DataFrame(ratings, columns=["rater", "document", "system", "question", "score"])


def _faults(rows: Sequence[Row], key: Key) -> Iterator[str]:
    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        if row.poster not in key.posters:
            yield f"{row.place}: poster '{row.poster}' is not in this packet"
        elif (earlier := first.setdefault((row.rater, row.poster), row)) is not row:
            yield f"{row.place}: {row.rater} already rated {row.poster} in {earlier.place}"
        for question, typed in row.answers.items():
            if score(typed) is None:
                yield f"{row.place}: {question} is '{typed}', not a whole number from 1 to 5"


def _gaps(rows: Sequence[Row], key: Key) -> Iterator[str]:
    for row in rows:
        if missing := [question for question in QUESTIONS if question not in row.answers]:
            yield f"{row.place}: no rating for {', '.join(missing)}"
    rated = {(row.rater, row.poster) for row in rows}
    for rater, last in {row.rater: row for row in rows}.items():
        if absent := [code for code in key.posters if (rater, code) not in rated]:
            yield f"{last.place}: {rater}'s rows end without poster {', '.join(absent)}"
