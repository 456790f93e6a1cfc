"""A digest of some code and of all that it can run: its imports, their weights and packages."""

import ast
import hashlib
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple, TypeVar

from packaging.requirements import Requirement

LIBRARY = Path(__file__).resolve().parents[2]
# They decide whether there is a result and where it lies, never what it is.
_INERT = ("errors.py", "study/cache/__init__.py")

T = TypeVar("T")


class _Source(NamedTuple):
    text: str
    """A digest of the file alone."""
    links: dict[str, Path]
    """For each name that it takes from the library, the file that it comes from."""
    packages: set[str]


@cache
def code_digest(*names: str) -> str:
    """Of the named files and folders of the library, such as "read" or "select/greedy.py".

    Comments, docstrings, layout and where a file lies do not count, so that tidying does not cost
    an hour's run. It is read once, like the code itself: a kernel goes on using what it imported.
    """
    named = [file for name in names for file in _python_files(LIBRARY / name)]
    files = _reachable(named, lambda file: _source(file).links.values())
    packages = {package for file in files for package in _source(file).packages}
    return _hash([list(map(_linked, named)), sorted(map(_linked, files)), versions(*packages)])


@cache
def versions(*packages: str) -> list[str]:
    """Of Python, of the distributions that provide these top-level imports, and of their needs."""
    named = [name for package in packages for name in _providers().get(package, ())]
    found = {_version(name) for name in _reachable(named, _requirements)}
    return [f"Python {sys.version_info.major}.{sys.version_info.minor}", *sorted(found - {""})]


def _reachable(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> set[T]:
    reached, waiting = set(), list(starts)
    while waiting:
        if (item := waiting.pop()) not in reached:
            reached.add(item)
            waiting.extend(following(item))
    return reached


def _python_files(path: Path) -> list[Path]:
    return sorted(path.rglob("*.py")) if path.is_dir() else [path]


def _linked(file: Path) -> str:
    source = _source(file)
    return _hash([source.text, sorted((n, _source(to).text) for n, to in source.links.items())])


@cache
def _source(file: Path) -> _Source:
    tree = ast.parse(file.read_bytes())
    imports = _Imports()
    text = ast.dump(imports.visit(tree))
    # Code finds its weights, templates and word lists from `__file__` or as package resources.
    has_data = "id='__file__'" in text or "resources'" in text
    data = [(path.name, _hash(path.read_bytes())) for path in _data(file.parent) if has_data]
    return _Source(_hash([text, data]), imports.links, imports.packages)


def _data(folder: Path) -> list[Path]:
    """What lies beside the code, leaving out sub-packages."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not (path / "__init__.py").exists():
            found += _data(path)
        elif path.is_file() and path.suffix not in (".py", ".pyc") and path.name[0] != ".":
            found.append(path)
    return found


class _Imports(ast.NodeTransformer):
    """Notes every import, lazy ones too, and takes out the library's and all docstrings."""

    def __init__(self) -> None:
        self.links: dict[str, Path] = {}
        self.packages: set[str] = set()

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_Import(self, node: ast.Import) -> ast.AST:
        for alias in node.names:
            self._note(alias, alias.name)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        assert not node.level, "a relative import cannot be followed"
        ours = [self._note(alias, f"{node.module}.{alias.name}") for alias in node.names]
        return None if all(ours) else node

    def _note(self, alias: ast.alias, dotted: str) -> bool:
        package, *parts = dotted.split(".")
        if package != LIBRARY.name:
            self.packages.add(package)
            return False
        homes = (LIBRARY.joinpath(*parts), LIBRARY.joinpath(*parts[:-1]))
        options = (
            file for home in homes for file in (home / "__init__.py", home.with_suffix(".py"))
        )
        file = next(filter(Path.is_file, options), None)
        if file and file.relative_to(LIBRARY).as_posix() not in _INERT:
            name = ast.unparse(alias)
            while self.links.setdefault(name, file) != file:
                name += " again"
        return True


@cache
def _providers() -> dict[str, list[str]]:
    """As `metadata.packages_distributions`, which takes seconds."""
    providers: dict[str, list[str]] = {}
    for installed in metadata.distributions():
        lines = (
            installed.read_text("RECORD") or installed.read_text("top_level.txt") or ""
        ).split()
        name = installed.name
        for top in {line.partition("/")[0].partition(".")[0] for line in lines}:
            providers.setdefault(top, []).append(name)
    return providers


@cache
def _requirements(name: str) -> list[str]:
    needs = map(Requirement, (metadata.requires(name) or []) if _version(name) else [])
    return [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]


@cache
def _version(name: str) -> str:
    try:
        about = metadata.metadata(name)
    except metadata.PackageNotFoundError:
        return ""
    return f"{about['Name']} {about['Version']}"


def _hash(value: object) -> str:
    data = value if isinstance(value, bytes) else repr(value).encode()
    return hashlib.sha256(data).hexdigest()[:32]
