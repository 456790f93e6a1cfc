"""Somewhere else to do PDF work. pdfium allows one thread, so a second core needs a process."""

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Here(Executor):
    """Does the work at once. A library must not start processes from its caller's script."""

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


@contextmanager
def second_process() -> Iterator[Executor]:
    """For a program that has started no thread yet, which makes the quick fork safe on Linux."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    context = get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(1, context, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            yield pool
        finally:
            # After a refusal or Ctrl-C, nobody wants the rest of a long document.
            for child in active_children():
                child.kill()
