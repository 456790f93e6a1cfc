"""What one rater is asked to do. It names no system."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from postdoc_lib.errors import PostDocError

TASKS_FILE = "tasks.json"


class Task(BaseModel, frozen=True):
    poster: str
    """The poster's code."""
    picture: str
    paper: str
    """Both files count from the rater's folder."""
    seconds: float

    @property
    def time(self) -> str:
        return f"{self.seconds:.1f} seconds"


class Assignment(BaseModel, frozen=True):
    format: Literal[1] = 1
    rater: str
    tasks: tuple[Task, ...]


def load_assignment(folder: Path) -> Assignment:
    path = folder / TASKS_FILE
    try:
        return Assignment.model_validate_json(path.read_bytes())
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror}; name one rater's folder") from error
    except ValidationError as error:
        raise PostDocError(f"{path}: not a task list of format 1") from error
