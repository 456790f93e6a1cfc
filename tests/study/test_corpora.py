import shutil

import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.roles import Role
from postdoc_lib.study.corpora import folder, msmo, nju_fudan, sciduet
from postdoc_lib.study.paths import ROOT

ARTICLE = """@title
Rain , again

@body
It did n't stop -LRB- at all -RRB- . The town 's bill was $ 5 .

@summary
More rain

@summary
A large bill
"""


def sciduet_pair(images):
    lines = [
        "Introduction We follow Lee et al.",
        "(2020) in this .",
        "Data Tables 1 and 2 list them, unlike Figure 12.",
        "See Fig. 1.",
    ]
    paper = {
        "title": "T",
        "abstract": "One claim. Another claim.",
        "text": [{"string": line} for line in lines],
        "headers": [
            {"section": "Introduction", "n": "1", "start": 0},
            {"section": "Data", "n": "2.1", "start": 2},
        ],
        "figures": [
            {"filename": f"../7-{name}-1.png", "caption": caption, "page": page, "bbox": {"y1": 0}}
            for name, caption, page in [("Table2", "Table 2: B", 3), ("Figure1", "Figure 1. A", 0)]
        ],
    }
    deck = {"slides": {"0": {"title": "Aim", "text": ["a line"], "images": images}}}
    return sciduet.parse("7", paper, deck)


def test_sciduet_mends_sentences_and_restores_missing_chapters():
    document = sciduet_pair([]).document
    assert document.sentences[2].text == "We follow Lee et al. (2020) in this."
    assert [section.level for section in document.sections] == [1, 1, 1, 2]
    assert document.roles[2] is Role.METHOD


def test_sciduet_links_figures_to_sentences_and_slides():
    pair = sciduet_pair(["figure/7-Table2-1.png"])
    found = [(figure.label, figure.caption, figure.cited_by) for figure in pair.document.figures]
    assert found == [("Figure 1", "A", (4,)), ("Table 2", "B", (3,))]
    assert (pair.gold_figures, pair.reference) == ({1}, "Aim\na line")
    assert sciduet_pair([]).gold_figures is None


def test_malformed_poster_xml_loses_no_text():
    xml = "<Poster><Panel><Text>R&D if a<b \x02 then</Text><Text></Text>\n<Text>ﬁne <i> end</Text>"
    assert nju_fudan.poster_text(xml) == "R&D if a<b \x02 then\nfine <i> end"


def test_figure_labels_point_at_registered_papers():
    assert {paper for paper, _ in nju_fudan.figure_labels()} == set(nju_fudan.names())


def test_full_msmo_is_split_in_the_papers_proportions_with_its_chosen_images(tmp_path):
    for part in ("article", "img"):
        (tmp_path / part).mkdir()
    for at in range(40):
        (tmp_path / f"article/h{at}.txt").write_text(ARTICLE)
        for number in (1, 2, 3, 10):
            (tmp_path / f"img/h{at}_{number}.jpg").touch()
    lines = ["None", *(f"h{at}_10.jpg" for at in range(1, 40))]
    (tmp_path / "image_annotation.txt").write_text("\n".join(lines))

    splits = msmo.load_full(tmp_path)

    assert [len(pairs) for pairs in splits.values()] == [35, 1, 4]
    pairs = {pair.name: pair for split in splits.values() for pair in split}
    assert len(pairs) == 40
    assert (pairs["h0"].gold_figures, pairs["h1"].gold_figures) == (None, {3})
    assert pairs["h1"].budget.figures == 1
    texts = [sentence.text for sentence in pairs["h1"].document.sentences]
    assert texts == ["It didn't stop (at all).", "The town's bill was $5."]
    assert pairs["h1"].reference == "More rain\nA large bill"


def test_a_folder_that_is_not_msmo_is_named(tmp_path):
    with pytest.raises(PostDocError, match="image_annotation"):
        msmo.load_full(tmp_path)


def test_own_folder_takes_pdf_and_text(tmp_path):
    shutil.copy(ROOT / "postdoc_lib/sample/paper.pdf", tmp_path / "a.v2.pdf")
    (tmp_path / "a.v2.figures.txt").write_text("Figure 2\n")
    (tmp_path / "b.md").write_text("# Title\n## Aim\nOne thing. See\nTable 1.\n\nTable 1: Sizes.")
    for name in ("a.v2", "b"):
        (tmp_path / f"{name}.reference.txt").write_text("words")

    pdf, text = folder.load(tmp_path, 50)

    assert [pdf.document.figures[at].label for at in pdf.gold_figures] == ["Figure 2"]
    assert (text.document.title, text.words, text.gold_figures) == ("Title", 50, None)
    assert text.document.figures[0].cited_by == (1,)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no pair"),
        ({"a.md": b"Text."}, r"a\.reference\.txt: No such file"),
        ({"a.reference.txt": b"x"}, "needs one"),
        ({"a.md": b"Text.", "a.txt": b"Text.", "a.reference.txt": b"x"}, "has 2"),
        ({"a.md": b"Text.", "a.reference.txt": b" "}, "is empty"),
        ({"a.md": b"\xff\xfe", "a.reference.txt": b"x"}, "not UTF-8"),
        ({"a.md": b"# Only a title", "a.reference.txt": b"x"}, "no sentences"),
        ({"a.md": b"Text.", "a.reference.txt": b"x", "a.figures.txt": b"Figure 9"}, "Figure 9"),
    ],
)
def test_own_folder_never_skips_a_broken_pair(tmp_path, files, message):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(PostDocError, match=message):
        folder.load(tmp_path)
