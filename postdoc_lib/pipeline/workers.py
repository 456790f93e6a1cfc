"""Somewhere else to open documents, so that a damaged one can only crash a process of ours.

That also puts a second core to work, since pdfium allows one thread.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from postdoc_lib import watchdog
from postdoc_lib.errors import PostDocError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_IDLE_SECONDS = 300
CRASHED = "reading it crashed, stalled or took over 3 GB of memory; it is damaged or too large"


class Here(Executor):
    """Does the work at once, in a process that is itself a worker."""

    def shutdown(self, *_: bool, **__: bool) -> None:
        pass

    def submit(
        self,
        function: Callable[Arguments, Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(function(*args, **kwargs))
        return future


def open_in(
    helper: Executor, function: Callable[..., Result], path: Path, *more: Any
) -> Future[Result]:
    """Have the helper call `function(path, *more)`, under the watchdog."""
    return helper.submit(_watched, Path.cwd(), function, path, *more)


def _watched(folder: Path, function: Callable[..., Result], path: Path, *more: Any) -> Result:
    with chdir(folder), watchdog.watching():
        try:
            return function(path, *more)
        except PostDocError:
            raise
        except MemoryError as error:
            raise PostDocError(f"{path}: {CRASHED}") from error
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0][:120]
            raise PostDocError(f"{path}: cannot be read, and may be damaged ({cause})") from error


@contextmanager
def helping(path: Path, helper: Executor | None = None) -> Iterator[Executor]:
    """The caller's helper, or else a process that is kept for the next call."""
    own = None if helper else _reusable()
    try:
        yield helper or own  # type: ignore[misc]
    except BrokenExecutor as error:
        raise PostDocError(f"{path}: {CRASHED}") from error
    except KeyboardInterrupt:
        if own:
            own.shutdown(kill_workers=True)
        raise


def _reusable() -> Any:
    """Unlike multiprocessing, loky neither forks the caller's threads nor runs its script again."""
    from multiprocessing import current_process

    from loky import get_reusable_executor

    if current_process().daemon:  # A pool's worker may start no process.
        return Here()
    return get_reusable_executor(1, timeout=_IDLE_SECONDS, initializer=become_worker)


def become_worker() -> None:
    """The parent answers Ctrl-C, and says in one line what went wrong."""
    import faulthandler

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def forked_helper() -> Iterator[Executor]:
    """For a program that has started no thread yet, which makes the quick fork safe on Linux."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    context = get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(1, context, become_worker) as pool:
        try:
            yield pool
        finally:
            # After a refusal or Ctrl-C, nobody wants the rest of a long document.
            for child in active_children():
                child.kill()
