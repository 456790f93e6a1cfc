"""A digest of any value that a result can depend on, code included."""

import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from postdoc_lib.study.cache.code import LIBRARY, code_digest, versions

_PLAIN = (str, int, float, type(None), Enum, np.generic, range, slice, type(...))


def digest(*parts: object) -> str:
    """The same in every run, and different if anything in the parts is. Others are refused.

    A `Path` counts by its name and contents, and a dataclass by its code and fields. A function,
    class or module counts by all the code that it reaches, and a function also by the variables
    that it reads, from a notebook or from the function around it.
    """
    return _digest(parts, ()).hex()[:32]


def _digest(value: Any, within: tuple[object, ...]) -> bytes:
    if isinstance(value, bytes):
        return hashlib.sha256(b"b" + value).digest()
    if isinstance(value, _PLAIN):
        return hashlib.sha256(b"r" + repr(value).encode()).digest()
    if isinstance(value, FunctionType):
        if value in within:
            return _digest(value.__qualname__, ())
        within = (*within, value)
    parts = b"".join([_digest(part, within) for part in _parts(value)])
    return hashlib.sha256(type(value).__name__.encode() + b":" + parts).digest()


def _parts(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        return [_named(type(value)), *(getattr(value, field.name) for field in fields(value))]
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, set | frozenset):
        return sorted(map(digest, value))
    if isinstance(value, np.ndarray):
        data = value.tolist() if value.dtype.hasobject else value.tobytes()
        return str(value.dtype), value.shape, data
    if isinstance(value, Path):
        return value.name, sorted(value.iterdir()) if value.is_dir() else value.read_bytes()
    return _code_parts(value)


def _code_parts(value: Any) -> Any:
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return value.__self__, value.__func__
    if isinstance(value, CodeType):
        names = value.co_names, value.co_varnames
        return value.co_code, value.co_exceptiontable, value.co_consts, names
    if isinstance(value, ModuleType):
        return [_module(value.__name__)]
    if hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    if isinstance(value, FunctionType) and (_is_loose(value) or "<" in value.__qualname__):
        return _function_parts(value)
    if isinstance(value, type | np.ufunc) or inspect.isroutine(value):
        return [_named(value)]
    raise TypeError(f"a {type(value).__name__} cannot be part of a key: pass what it is made from")


def _function_parts(function: FunctionType) -> list[Any]:
    """Of one that its module and name do not pin down."""
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    own = [function.__code__, function.__defaults__, function.__kwdefaults__, enclosed]
    if not _is_loose(function):
        return [*own, _module(function.__module__)]
    known = function.__globals__
    return [*own, {name: known[name] for name in _globals(function.__code__) if name in known}]


def _globals(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            raise TypeError(f"{code.co_name} cannot be part of a key: import outside it")
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals(constant)


def _is_loose(code: Any) -> bool:
    """Written in a notebook, a script or a test, not in the library or a package."""
    top = (code.__module__ or "builtins").partition(".")[0]
    return top != LIBRARY.name and top not in sys.stdlib_module_names and len(versions(top)) == 1


@cache
def _named(code: Any) -> str:
    if _is_loose(code):
        raise TypeError(f"{code.__name__} cannot be part of a key: define it in the library")
    return f"{code.__qualname__} {_module(code.__module__)}"


def _module(name: str) -> str:
    if name.partition(".")[0] == LIBRARY.name:
        return code_digest(inspect.getfile(sys.modules[name]))
    return f"{name} {versions(name.partition('.')[0])}"
