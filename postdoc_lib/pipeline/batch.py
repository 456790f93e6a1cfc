"""Many posters at once, on this machine's cores or on a Dask cluster."""

import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, as_completed
from contextlib import chdir, suppress
from dataclasses import dataclass
from functools import partial
from inspect import signature
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Literal, NamedTuple

from tqdm import tqdm

from postdoc_lib.errors import PostDocError, require
from postdoc_lib.pipeline.collection import destinations, fingerprint
from postdoc_lib.pipeline.poster import make_poster
from postdoc_lib.pipeline.workers import CRASHED, Here, become_worker
from postdoc_lib.results import POSTER_FILES
from postdoc_lib.store.folder import STAGE

_STAMP = ".postdoc-source"
_MOST_WORKERS = 32
_PDFIUM = threading.Lock()


class Job(NamedTuple):
    document: Path
    folder: Path
    options: dict[str, Any]
    force: bool
    start: Path
    """The folder that relative paths count from."""


class Outcome(NamedTuple):
    document: Path
    folder: Path
    state: Literal["made", "skipped", "failed"]
    notes: tuple[str, ...] = ()
    """For a failure, its cause."""


@dataclass(frozen=True, repr=False)
class Batch:
    outcomes: tuple[Outcome, ...]

    @property
    def failures(self) -> list[str]:
        return [one.notes[0] for one in self.outcomes if one.state == "failed"]

    def __repr__(self) -> str:
        done = [one for one in self.outcomes if one.state != "failed"]
        lines = [line for x in done for line in (str(x.folder / "poster.pdf"), *x.notes)]
        made = sum(one.state == "made" for one in done)
        tally = f"{made} made, {len(done) - made} done already, {len(self.failures)} failed"
        return "\n".join([*lines, tally])


def make_posters(
    documents: str | Path | Sequence[str | Path],
    out: str | Path = "posters",
    *,
    scheduler: str = "",
    force: bool = False,
    **options: Any,
) -> Batch:
    """A poster for each document, and for each in a folder, with the options of `make_poster`.

    `scheduler` is the address of a Dask cluster whose workers see the same files.
    """
    given = [Path(x) for x in ([documents] if isinstance(documents, str | Path) else documents)]
    _check(options)
    try:
        folders = destinations(given, Path(out))
    except OSError as error:
        raise PostDocError(f"{error.filename}: {error.strerror}") from error
    if not folders:
        raise PostDocError(f"{', '.join(map(str, given))}: holds no document")
    jobs = [Job(*pair, options, force, Path.cwd()) for pair in folders.items()]
    outcomes = {job.document: Outcome(*job[:2], "skipped") for job in jobs if _is_done(job)}
    # The largest go first, so that no core is left alone with one at the end.
    waiting = sorted((job for job in jobs if job.document not in outcomes), key=_size, reverse=True)
    if waiting:
        results = _on_cluster(waiting, scheduler) if scheduler else _on_all_cores(waiting)
        with tqdm(results, total=len(jobs), initial=len(outcomes), unit="poster") as progress:
            outcomes |= {outcome.document: outcome for outcome in progress}
    return Batch(tuple(outcomes[job.document] for job in jobs))


def _check(options: dict[str, Any]) -> None:
    """A wrong option is one mistake, not one for each document."""
    from postdoc_lib.pipeline.look import Look
    from postdoc_lib.pipeline.summary import check_counts, selector_named

    asked = signature(make_poster).bind(**options)
    asked.apply_defaults()
    given = asked.arguments
    texts = (str(given[name]) for name in ("size", "theme", "accent", "font"))
    Look(*texts, tuple(map(Path, given["logos"])), given["url"]).check()  # type: ignore[call-arg, arg-type]
    check_counts(given["words"], given["figures"])
    selector_named(given["selector"])


def _size(job: Job) -> int:
    return job.document.stat().st_size if job.document.is_file() else 0


def _is_done(job: Job) -> bool:
    if job.force or not all((job.folder / name).exists() for name in (*POSTER_FILES, _STAMP)):
        return False
    with suppress(OSError):
        return (job.folder / _STAMP).read_text() == fingerprint(job.document, job.options)
    return False


def _run(job: Job) -> Outcome:
    with _PDFIUM, chdir(job.start):  # A Dask worker may run several threads.
        try:
            job.folder.mkdir(parents=True, exist_ok=True)
            _clear_up(job.folder, keep=True)
            stamp = fingerprint(job.document, job.options)
            made = make_poster(*job[:2], force=job.force, helper=Here(), **job.options)
            (job.folder / _STAMP).write_text(stamp)
        except Exception as error:
            known = isinstance(error, PostDocError)
            return _failed(job, str(error) if known else f"{job.document}: {error!r}")
    return Outcome(*job[:2], "made", made.notes)


def _failed(job: Job, cause: str) -> Outcome:
    _clear_up(job.folder)
    return Outcome(*job[:2], "failed", (cause,))


def _clear_up(folder: Path, keep: bool = False) -> None:
    """A worker that was killed leaves its unfinished files."""
    for stage in folder.glob(f"{STAGE}*"):
        shutil.rmtree(stage, ignore_errors=True)
    if not keep:
        with suppress(OSError):
            folder.rmdir()


def _on_all_cores(jobs: list[Job]) -> Iterator[Outcome]:
    """Each core has a pool of one process, so that a crash fails only the document in hand."""
    import loky

    new: Callable[[], Any] = partial(loky.ProcessPoolExecutor, 1, initializer=become_worker)
    pools = [new() for _ in range(min(loky.cpu_count(), len(jobs), _MOST_WORKERS))]
    free: SimpleQueue[int] = SimpleQueue()
    stopping = threading.Event()

    def run(job: Job) -> Outcome:
        at = free.get()
        try:
            outcome: Outcome = pools[at].submit(_run, job).result()
        except (BrokenExecutor, RuntimeError):
            outcome = _failed(job, f"{job.document}: {CRASHED}")
            pools[at] = pools[at] if stopping.is_set() else new()
        free.put(at)
        return outcome

    for at in range(len(pools)):
        free.put(at)
    threads = ThreadPoolExecutor(len(pools))
    try:
        yield from (done.result() for done in as_completed([threads.submit(run, x) for x in jobs]))
    finally:
        stopping.set()
        threads.shutdown(wait=False, cancel_futures=True)
        for pool in pools:
            pool.shutdown(kill_workers=True)
        threads.shutdown()


def _on_cluster(jobs: list[Job], scheduler: str) -> Iterator[Outcome]:
    """Dask hands a dead worker's document to another, and gives up on one that kills several."""
    require("distributed", "cluster", "--scheduler")
    import distributed

    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PostDocError(f"{scheduler}: no Dask scheduler answers there") from error
    with client:
        futures = {client.submit(_run_once, job, pure=False): job for job in jobs}
        for future in distributed.as_completed(list(futures), loop=client.loop):
            job = futures[future]
            try:
                outcome = future.result()
            except distributed.KilledWorker:
                outcome = _failed(job, f"{job.document}: {CRASHED}")
            except Exception as error:
                outcome = _failed(job, f"{job.document}: the cluster could not run it: {error!r}")
            future.release()
            yield outcome


def _run_once(job: Job) -> Outcome:
    """Dask runs a job again if its worker died before the answer was collected."""
    with _PDFIUM, chdir(job.start):
        if _is_done(job):
            return Outcome(*job[:2], "made")
    return _run(job)
