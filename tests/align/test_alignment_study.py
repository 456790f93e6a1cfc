from dataclasses import replace

import pytest

from postdoc_lib.align.aligner import shipped_weights
from postdoc_lib.study import paths
from postdoc_lib.study.alignment import experiment, published, sample
from postdoc_lib.study.alignment.corpus import slide_labels
from postdoc_lib.study.alignment.headings import find_headings


@pytest.fixture(scope="module", autouse=True)
def scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "CACHE", tmp_path_factory.mktemp("cache"))
        yield


@pytest.fixture(scope="module")
def pairs():
    return sample.sample_pairs()[0]


def test_headings_are_told_from_lists_and_found_where_they_are_glued():
    paragraphs = [
        "A title",
        "ABSTRACT",
        "1. INTRODUCTION",
        "2. METHOD",
        "1. Sort the hives",
        "9. Count the bees",
        "That ends the overview. 2.1 Counting Bees",
        "We count them.",
        "3. RESULTS Bees like purple, as we expected.",
    ]
    found = [(heading.paragraph, heading.number) for heading in find_headings(paragraphs)]
    assert found == [(1, ()), (2, (1,)), (3, (2,)), (7, (2, 1)), (8, (3,))]


def test_marking_counts_nil_and_any_gold_unit(pairs):
    pair = pairs[0]
    answers = [0, None, None, *[0] * (len(pair.deck) - 3)]  # right, right, then wrong
    scores = experiment.measures(experiment.marked(pair, answers))
    assert scores["section"] == pytest.approx(100 * 2 / 17)
    assert (scores["nil precision"], scores["nil recall"]) == pytest.approx((50, 100 / 3))


def test_training_learns_and_never_sees_the_held_out_key(pairs):
    examples, crossings = experiment.examples_of(pairs), experiment.cross(pairs)
    weights = experiment.fit(examples, crossings, ["whole"])
    assert {x: set(y) for x, y in weights.items()} == {
        x: set(y) for x, y in shipped_weights().items()
    }
    assert weights["nil"]["signpost"] > 0
    assert weights["match"]["best passage picture"] > 0

    spoilt = replace(pairs[0], gold_sections=pairs[0].gold_sections[::-1])
    others = [replace(examples[0], pair=spoilt), *examples[1:]]
    assert experiment.fit(others, crossings, ["whole"]) == weights
    assert experiment.fit(others, crossings) != experiment.fit(examples, crossings)


def test_the_published_fusion_obeys_the_slide_class(pairs):
    def marks(label):
        setting = [published.Setting(order=0.2, reach=2, nil=0.25)]
        return published.by_section(pairs[:1], setting, lambda *_: [label] * len(pairs[0].deck))

    assert marks("outline")["said nil"].sum() > marks("text")["said nil"].sum()
    results = marks("results")
    assert not results["said nil"].any()
    assert set(results.loc[results["section"], "slide"]) <= {11, 12, 13, 14}


def test_the_labels_use_the_published_classes():
    labels = [label for deck in slide_labels("class").values() for label in deck]
    assert (len(labels), set(labels)) == (715, {"text", "outline", "drawing", "results"})
