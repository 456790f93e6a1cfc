"""Write a set of files into a folder all at once, and never over someone's edits."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from postdoc_lib.errors import PostDocError

RECORD = ".postdoc-checksums"
"""Lists what was written here, so that a file that differs is known to hold someone's work."""
STAGE = ".postdoc-stage-"


@contextmanager
def staged(
    folder: Path, force: bool, theirs: Mapping[str, bytes | None] | None = None
) -> Iterator[Path]:
    """Yield an empty folder, whose files move into `folder` if the block ends without error.

    `theirs` names files that hold the user's own work, each with the bytes last seen in it.
    One is replaced only while it still has those bytes, and counts as edited ever after.
    """
    # The same file system as the target, so that moving a file cannot half succeed.
    try:
        beside = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        with tempfile.TemporaryDirectory(prefix=STAGE, dir=beside) as name:
            yield Path(name)
            _move_in(Path(name), folder, force, theirs or {})
    except OSError as error:
        raise PostDocError(f"{folder}: cannot write there ({error.strerror})") from error


def is_untouched(path: Path) -> bool:
    """Whether the file is as PostDoc wrote it."""
    return _has_checksum(path, _read_record(path.parent).get(path.name))


def refuse_edited(
    folder: Path, names: Iterable[str], record: Mapping[str, str] | None = None
) -> None:
    record = _read_record(folder) if record is None else record
    present = (name for name in names if (folder / name).exists())
    if edited := [name for name in present if not _has_checksum(folder / name, record.get(name))]:
        raise PostDocError(
            f"{folder / ', '.join(edited)}: edited, or not written by PostDoc; "
            "move it, use another folder, or pass --force to overwrite"
        )


def _move_in(stage: Path, folder: Path, force: bool, theirs: Mapping[str, bytes | None]) -> None:
    files = (path for path in sorted(stage.rglob("*")) if path.is_file())
    fresh = {path.relative_to(stage).as_posix(): _checksum(path) for path in files}
    seen = {name: hashlib.sha256(data or b"").hexdigest() for name, data in theirs.items()}
    record = _read_record(folder) | seen
    for name in fresh:
        if (folder / name).is_dir():
            raise PostDocError(f"{folder / name}: is a folder, where a file must go")
    if not force:
        changed = [name for name in fresh if not _has_checksum(folder / name, fresh[name])]
        refuse_edited(folder, changed, record)
    ours = {name: checksum for name, checksum in (record | fresh).items() if name not in theirs}
    listing = "".join(f"{checksum}  {name}\n" for name, checksum in ours.items())
    (stage / RECORD).write_text(listing, encoding="utf-8")
    for parent in {(folder / name).parent for name in fresh}:
        parent.mkdir(parents=True, exist_ok=True)
    try:
        _move(stage, folder, (*fresh, RECORD))
    except KeyboardInterrupt:  # Half a set would pass for someone's edits.
        _move(stage, folder, [name for name in (*fresh, RECORD) if (stage / name).exists()])
        raise


def _move(stage: Path, folder: Path, names: Iterable[str]) -> None:
    for name in names:
        (stage / name).replace(folder / name)


def _read_record(folder: Path) -> dict[str, str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        lines = (folder / RECORD).read_text(encoding="utf-8", errors="replace").splitlines()
        return {line.partition("  ")[2]: line.partition("  ")[0] for line in lines}
    return {}


def _has_checksum(path: Path, checksum: str | None) -> bool:
    return path.is_file() and _checksum(path) == checksum


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
