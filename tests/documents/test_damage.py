"""Damaged and odd input ends in a result or in one line. POSTDOC_FUZZ=all makes every poster."""

import ctypes
import os
import random
import time
from contextlib import suppress
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from pptx import Presentation

import postdoc_lib
from postdoc_lib import SAMPLE, watchdog
from postdoc_lib.errors import PostDocError
from postdoc_lib.pipeline.workers import helping, open_in
from postdoc_lib.store.folder import is_untouched, staged

POSTER_EVERY = 1 if os.environ.get("POSTDOC_FUZZ") == "all" else 25
ODD = r"#set page(width: 1pt) $x$ <script>alert(1)</script> =SUM(A1) \n \\ **b** @a 😀"


def damaged(data, chance):
    at, size = chance.randrange(len(data)), chance.choice([1, 20, 400])
    start, rest = data[:at], data[at + size :]
    scattered = bytearray(data)
    for place in chance.sample(range(len(data)), min(size, 40)):
        scattered[place] = chance.randrange(256)
    return chance.choice(
        [
            start,
            start + rest,
            start + chance.randbytes(size) + rest,
            start + data[at - size :],
            scattered,
        ]
    )


@pytest.mark.parametrize(
    ("suffix", "cases"),
    [("pdf", 260), ("docx", 40), ("md", 40), ("html", 40), ("tex", 40), ("xml", 40), ("txt", 40)],
)
def test_seeded_truncations_and_corruptions(written, tmp_path, suffix, cases):
    whole, path = written.get(suffix, SAMPLE).read_bytes(), tmp_path / f"damaged.{suffix}"
    (tmp_path / "plot.png").write_bytes(written["md"].with_name("plot.png").read_bytes())
    for seed in range(cases):
        path.write_bytes(damaged(whole, random.Random(seed)))
        try:
            if seed % POSTER_EVERY:
                assert postdoc_lib.read_document(path).sentences
            else:
                assert postdoc_lib.make_poster(path, tmp_path / "out").pdf.exists()
        except PostDocError as error:
            assert path.name in str(error) and "\n" not in str(error), seed
            assert "may be damaged (" not in str(error), seed


def test_a_crash_a_stall_or_a_flood_in_the_reader_spares_the_caller():
    def crash(_):
        ctypes.string_at(0)

    def stall(_):
        watchdog.allow(0.1)
        time.sleep(60)

    def flood(_):
        return len(bytearray(2 * watchdog.MAX_EXTRA_BYTES))

    for reader in (crash, stall, flood):
        with (
            pytest.raises(PostDocError, match=r"a\.pdf: reading it crashed"),
            helping(Path("a.pdf")) as helper,
        ):
            open_in(helper, reader, Path("a.pdf")).result()
    assert postdoc_lib.read_document().sentences


def test_odd_characters_stay_text_in_every_format(written, save, tmp_path):
    text = written["txt"].read_text(encoding="utf-8").partition("\n")[2]
    path = save("odd.txt", f"Maps \x07{ODD}\n{text}")
    poster, talk = (
        make(path, tmp_path / "out") for make in (postdoc_lib.make_poster, postdoc_lib.make_slides)
    )
    for made in (poster, talk):
        printed = pdfium.PdfDocument(made.pdf)[0].get_textpage().get_text_range()
        assert ODD[:-2].replace(" ", "") in "".join(printed.split())
        shapes = Presentation(made.pptx).slides[0].shapes
        assert ODD in " ".join(w for one in shapes if one.has_text_frame for w in one.text.split())
        assert "<script>" not in made._repr_html_()
    aligned = postdoc_lib.align_deck(path, talk.pptx, tmp_path / "aligned")
    assert "<script>alert" not in aligned.html.read_text(encoding="utf-8")


def test_ctrl_c_while_files_move_in_leaves_a_whole_set(tmp_path, monkeypatch):
    moves, replace = [], Path.replace

    def interrupted(self, target):
        moves.append(self)
        if len(moves) == 2:
            raise KeyboardInterrupt
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with suppress(KeyboardInterrupt), staged(tmp_path, False) as stage:
        for name in "abc":
            (stage / name).write_text(name)
    assert all(is_untouched(tmp_path / name) for name in "abc")


def test_a_full_disk_leaves_the_earlier_poster_whole(tmp_path, monkeypatch):
    postdoc_lib.make_poster(SAMPLE, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    write = Path.write_bytes

    def filling(self, data):
        if self.name != "poster.pdf":
            return write(self, data)
        write(self, data[:100])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(PostDocError, match="No space left"):
        postdoc_lib.make_poster(SAMPLE, tmp_path, theme="dark")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before
