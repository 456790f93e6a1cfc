"""Save and load poster.yaml and slides.yaml, as people edit it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Poster
from postdoc_lib.model.talk import Talk

MAX_BYTES = 1_000_000
_MAX_ENTRIES = 100_000
_HEADER = "# Edit this file, then run `postdoc render` on it.\n"
# One author or a bare bullet is what people type where a list or a mapping belongs.
_LISTS = ("authors", "affiliations", "logos")
_BARE_ITEMS = {"bullets": "text", "figures": "file"}
# YAML would take an unquoted colour for a comment.
_BARE_COLOUR = re.compile(rb"(?m)^(accent: *)(#[0-9A-Fa-f]{3,6})\b")

Place = tuple[str | int, ...]


def dump_poster(poster: Poster | Talk) -> str:
    data = poster.model_dump(mode="json", exclude_none=True)
    return _HEADER + yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=100)


def load_poster(path: Path) -> Poster:
    if isinstance(content := load_content(path), Talk):
        raise PostDocError(f"{path}: holds slides, not a poster")
    return content


def load_content(path: Path) -> Poster | Talk:
    """A file with `slides` and no `panels` is a talk."""
    lines: dict[Place, int] = {}
    try:
        if path.stat().st_size > MAX_BYTES:
            raise PostDocError(f"{path}: over 1 MB, which is too large to be a poster.yaml")
        root = yaml.compose(_BARE_COLOUR.sub(rb'\1"\2"', path.read_bytes()), yaml.BaseLoader)
        if not isinstance(root, yaml.MappingNode):
            raise PostDocError(f"{path}: not a poster.yaml (it has no title or panels)")
        data = _plain(root, (), lines)
        is_talk = ("slides",) in lines and ("panels",) not in lines
        poster = Talk.model_validate(data) if is_talk else Poster.model_validate(data)
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "; put text that holds a colon in quotes" if "mapping v" in str(error) else ""
        raise PostDocError(f"{path}, line {line}: {error.problem}{hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise PostDocError(f"{path}: not a poster.yaml saved as UTF-8 text") from error
    except ValidationError as error:
        place, cause = error.errors()[0]["loc"], error.errors()[0]["msg"].lower()
        line = lines.get(place) or lines.get(place[:-1], 1)
        key = [step for step in place if isinstance(step, str)][-1]
        raise PostDocError(f"{path}, line {line}: {key}: {cause}") from error
    for place, meant in _mistyped_keys(poster, ()):
        raise PostDocError(f"{path}, line {lines[place]}: '{place[-1]}' should be '{meant}'")
    return poster


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int]) -> object:
    """The node's data with every scalar left as text, so that a title of `No` or `1984` stays."""
    lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.ScalarNode):
        if len(place) > 1 and (key := _BARE_ITEMS.get(str(place[-2]))):
            return {key: node.value}
        return [node.value] if len(place) == 1 and place[0] in _LISTS else node.value
    if len(lines) > _MAX_ENTRIES:  # Aliases can multiply a small file without end.
        raise yaml.MarkedYAMLError(problem="too many entries", problem_mark=node.start_mark)
    if isinstance(node, yaml.SequenceNode):
        items = [item for item in node.value if item.value != ""]
        return [_plain(item, (*place, at), lines) for at, item in enumerate(items)]
    mapping = {}
    for key_node, value in node.value:
        key = str(key_node.value)
        if (*place, key) in lines:
            problem = f"'{key}' is given twice"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key_node.start_mark)
        lines[*place, key] = key_node.start_mark.line + 1
        if value.style if value.value in ("", "null", "~") else True:
            mapping[key] = _plain(value, (*place, key), lines)
    return mapping


def _mistyped_keys(entry: BaseModel, place: Place) -> Iterator[tuple[Place, str]]:
    """Keys of the user's own are welcome, but `bulets` would lose its text without a word."""
    unset = [name for name in type(entry).model_fields if name not in entry.model_fields_set]
    for key in entry.model_extra or ():
        for meant in get_close_matches(key.lower(), unset, n=1, cutoff=0.8):
            yield (*place, key), meant
    for name, value in entry:
        for at, item in enumerate(value if isinstance(value, tuple) else ()):
            if isinstance(item, BaseModel):
                yield from _mistyped_keys(item, (*place, name, at))
