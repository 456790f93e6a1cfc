from postdoc_lib.model.document import Document, Figure, Section, Sentence
from postdoc_lib.study.jats import compare, read_jats

XML = """<article><front><article-meta>
<article-title>Tides of the <italic>Inner</italic> Harbour</article-title>
<contrib contrib-type="author"><surname>Quay</surname></contrib></article-meta></front>
<body><sec><title>Results</title>
<p>The tide rose twice each day<sup><xref ref-type="bibr">4</xref></sup>. The gauge was
calibrated at dawn [<xref>2</xref>]. The depth is <inline-formula>d</inline-formula> at the pier.
<fig><label>Fig. 1</label><caption><p>This caption is no body sentence.</p></caption></fig></p>
<sec><title>Deeper</title></sec></sec>
<table-wrap><label>Table 2</label><caption/></table-wrap></body></article>"""


def test_each_item_is_found_or_missed(tmp_path):
    (path := tmp_path / "article.xml").write_text(XML)
    found = ("The tide rose twice each day.", "The gauge was cali-brated at dawn [2].")
    document = Document(
        "Tides of the Inner Harbour",
        (Section("Results", tuple(map(Sentence, found)), level=2),),
        (Figure("figure", "Figure 1", "A caption."),),
        ("Ann Quay",),
    )
    scores = compare(document, read_jats(path))
    assert {measure: [hit for _, hit in items] for measure, items in scores.items()} == {
        "titles": [True],
        "authors": [True],
        "figures and tables": [True, False],
        "top-level headings": [False],
        "body sentences": [True, False],
    }
