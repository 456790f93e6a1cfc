import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import LocalCluster

import postdoc_lib
from postdoc_lib import SAMPLE
from postdoc_lib.errors import PostDocError
from postdoc_lib.pipeline.collection import destinations, fingerprint


def states(batch):
    return {one.document.name: one.state for one in batch.outcomes}


def test_documents_are_found_and_each_gets_its_own_folder(save, tmp_path):
    whole = "\\documentclass{article}"
    files = [
        "a.pdf",
        "A.docx",
        "x/paper.pdf",
        "y/paper.PDF",
        "v1.2.md",
        "tex/main.tex",
        "tex/part.tex",
    ]
    others = [
        "README.md",
        "~$A.docx",
        ".hidden/b.pdf",
        "data.xml",
        "a.png",
        "old/poster.pdf",
        "old/.postdoc-checksums",
    ]
    for name in files + others:
        save(f"in/{name}", whole if "main" in name else "text")
    found = destinations([tmp_path / "in"], Path("out")).values()
    expected = {"a-pdf", "A-docx", "x/paper", "y/paper", "v1.2", "tex"}
    assert {path.relative_to("out").as_posix() for path in found} == expected


def test_finished_work_is_known_by_its_document_its_pictures_and_its_options(save):
    path = save("a.md", "![A map.](art/map.png)")
    seen = [fingerprint(path, {}), fingerprint(path, {"size": "A0"})]
    for name in ("art/map.png", "a.md"):
        save(name, "changed, art/map.png")
        seen.append(fingerprint(path, {}))
    save("unrelated.pdf", "text")
    assert len(set(seen)) == 4
    assert fingerprint(path, {}) == seen[-1]


def test_a_batch_goes_past_bad_files_and_does_nothing_twice(save, tmp_path):
    folder = save("in/cut.pdf", SAMPLE.read_bytes()[:9000]).parent
    shutil.copy(SAMPLE, folder / "good.pdf")
    first = postdoc_lib.make_posters(folder, folder / "out", figures=1)
    assert states(first) == {"cut.pdf": "failed", "good.pdf": "made"}
    assert "cut.pdf" in first.failures[0]
    assert not (folder / "out/cut").exists()
    edited = folder / "out/good/poster.yaml"
    edited.write_text("title: Mine")
    shutil.copy(SAMPLE, folder / "cut.pdf")
    again = postdoc_lib.make_posters(folder, folder / "out", figures=1)
    assert states(again) == {"cut.pdf": "made", "good.pdf": "skipped"}
    assert edited.read_text() == "title: Mine"
    with pytest.raises(PostDocError, match="huge"):
        postdoc_lib.make_posters(folder, tmp_path / "other", size="huge")


def test_a_crash_fails_only_its_own_document(written, tmp_path):
    def selector(embedded, budget):
        from postdoc_lib.select import SELECTORS

        if embedded.document.has_pages:
            os.abort()
        return SELECTORS["lead"](embedded, budget)

    batch = postdoc_lib.make_posters([SAMPLE, written["txt"]], tmp_path, selector=selector)
    assert states(batch) == {"paper.pdf": "failed", "paper.txt": "made"}


def test_a_cluster_loses_nothing_when_a_worker_is_killed(save, tmp_path):
    for name in "abcd":
        folder = save(f"in/{name}.pdf", SAMPLE.read_bytes()).parent
    out = tmp_path / "out"
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        ThreadPoolExecutor() as pool,
    ):
        running = pool.submit(
            postdoc_lib.make_posters, folder, out, scheduler=cluster.scheduler_address
        )
        while len(list(out.glob("*/.postdoc-stage-*"))) < 1 and not running.done():
            time.sleep(0.01)
        assert not running.done()
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        batch = running.result(180)
    assert set(states(batch).values()) == {"made"}
    assert len(list(out.glob("*/poster.pdf"))) == 4
    assert not list(out.glob("*/.postdoc-stage-*"))
