from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from postdoc_lib.read import read_pdf
from postdoc_lib.study import pictures
from postdoc_lib.study.baselines import tiny
from postdoc_lib.study.baselines.blip import Blip
from postdoc_lib.study.comparison import compare
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.paths import ROOT
from postdoc_lib.study.predictions import registered


def test_a_rescaled_figure_is_found_and_others_are_not():
    paper = ROOT / "postdoc_lib/sample/paper.pdf"
    crops = pictures.figure_images(Pair("", read_pdf(paper), "", 0, pdf=paper))
    absent, present, *_ = crops.values()
    blank = Image.new("RGB", (1100, 800), "white")
    poster = blank.copy()
    poster.paste(present.resize((present.width * 4 // 5, present.height * 4 // 5)), (30, 50))
    counts = pictures.matched_points([present, absent, blank], poster)
    assert counts[0] > 30 > 10 > max(counts[1:])
    assert pictures.matched_points([present], blank) == [0]


def test_blip_sees_pixels_and_can_score_a_comparison(tmp_path):
    files = [tmp_path / f"{colour}.png" for colour in ("red", "blue")]
    for file in files:
        Image.new("RGB", (40, 30), file.stem).save(file)
    pair = replace(sample.load("test")[0], images=(files[0], files[1], files[0]))
    blip = Blip(tiny.blip(tmp_path))

    vectors = blip.embed(pair)

    assert np.linalg.norm([*vectors.sentences, *vectors.figures], axis=1) == pytest.approx(1)
    assert np.allclose(vectors.figures[0], vectors.figures[2])
    assert not np.allclose(vectors.figures[0], vectors.figures[1])
    systems = {"lexrank": registered("lexrank", own_figures=False)}
    with_blip, with_minilm = (compare(systems, [pair], space).iloc[0] for space in (blip, None))
    assert with_blip["rouge1"] == with_minilm["rouge1"]
    assert with_blip["coverage"] != with_minilm["coverage"]
