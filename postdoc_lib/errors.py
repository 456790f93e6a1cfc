"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path


class PostDocError(Exception):
    """A problem the user can fix. Its message is one line that names the file and the cause."""


def require(module: str, extra: str, purpose: str) -> None:
    if not find_spec(module):
        raise PostDocError(f'{purpose} needs an extra: in the clone, pip install ".[{extra}]"')


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the file in the errors of stages that see only its contents."""
    try:
        yield
    except PostDocError as error:
        raise PostDocError(f"{path}: {error}") from error
