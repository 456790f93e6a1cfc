import pickle

import pytest

OPENING = "#front()\n= Introduction\n"


def texts(document):
    return [sentence.text for sentence in document.sentences]


@pytest.mark.parametrize(
    "style",
    [
        "",
        "#set page(columns: 2)",
        "#set page(columns: 3)",
        "#set page(columns: 2)\n#set par(justify: false, first-line-indent: 1em, spacing: 0.65em)",
        '#set par(leading: 1.5em, spacing: 1.5em)\n#set par.line(numbering: "1")',
        '#set page(columns: 2)\n#set text(font: "New Computer Modern")',
    ],
)
def test_every_sentence_comes_back_whole_and_in_order(read, prose, style):
    written = prose(150)
    paragraphs = [" ".join(written[at : at + 5]) for at in range(0, len(written), 5)]
    paragraphs[3] += "#footnote[A remark that belongs at the foot of the page.]"
    paragraphs[9] += "\n\n#figure(art(), caption: [A blue field.], placement: top)"
    running = '#set page(header: [Journal of Harbours #h(1fr) Volume 4], numbering: "1")'
    document = read(f"{running}\n{style}\n{OPENING}" + "\n\n".join(paragraphs))
    assert texts(document) == written
    pages = [sentence.page for sentence in document.sentences]
    assert pages == sorted(pages)
    assert pages[-1] > 1
    assert all(sentence.boxes[0].page == sentence.page for sentence in document.sentences)


def test_front_matter(read, filler):
    document = read(
        """#front(
          title: [Tides of the Inner Harbour:\\ A Second Look#super[†]],
          byline: [Zoë van der Berg#super[1,2], Li Wei, PhD#super[2] and José Núñez#super[1]

          #text(8pt)[#super[1]Department of Physics, University of Nowhere, 12 Quay Street\\
          #super[2]Tidal Research Institute, Port Town; zoe\\@example.org]])

        *Abstract* \\
        *Background:* Tides rise and fall twice a day, and few people have asked the harbour why it
        lets them. *Results:* We asked. © 2020 The Authors.

        *Keywords:* tides, harbours
        = Introduction"""
        + filler()
    )
    assert document.title == "Tides of the Inner Harbour: A Second Look"
    assert document.authors == ("Zoë van der Berg", "Li Wei", "José Núñez")
    assert document.affiliations == ("University of Nowhere", "Tidal Research Institute")
    assert [section.heading for section in document.sections] == ["Abstract", "Introduction"]
    assert document.abstract.startswith("Tides rise")
    assert document.abstract.endswith("lets them. We asked.")
    assert pickle.loads(pickle.dumps(document)) == document


def test_banner_is_no_title_and_abstract_needs_no_label(read, filler):
    document = read(
        "#text(24pt)[Journal of Harbours]\n\n#text(15pt)[TIDES OF THE INNER HARBOUR]\n\nAnn Quay"
        + f"{filler(3)}= Introduction{filler()}"
    )
    assert document.title == "Tides of the Inner Harbour"
    assert [len(section.sentences) for section in document.sections] == [3, 6]


@pytest.mark.parametrize("numbering", ['"1.1"', "none"])
def test_section_tree_without_references(read, filler, numbering):
    document = read(
        f"#set heading(numbering: {numbering})\n{OPENING}{filler()}= Methods\n== Gauges{filler()}"
        f"*Night readings.* {filler().strip()}\n= Results{filler()}"
        f"= References\nA. Quay. Old tides. 1999.\n= Appendix{filler()}"
    )
    assert [(section.heading, section.level) for section in document.sections] == [
        ("Introduction", 1),
        ("Methods", 1),
        ("Gauges", 2),
        ("Night readings", 3),
        ("Results", 1),
        ("Appendix", 1),
    ]
    assert document.sections[2].number == ("" if numbering == "none" else "2.1")
    assert len(document.sentences) == 30


def test_a_centred_heading_precedes_a_short_line_beneath_it(read, filler):
    document = read(f"{OPENING}{filler()}#align(center)[= Methods]\n== Gauges{filler()}")
    assert [section.heading for section in document.sections][1:] == ["Methods", "Gauges"]


@pytest.mark.parametrize(
    ("source", "text", "has_math"),
    [
        ("We drew 10#super[5] samples.", "We drew 10⁵ samples.", True),
        ("We drew 10#super(typographic: false)[5] samples.", "We drew 10⁵ samples.", True),
        ("Tides are known to rise#super[3,4] at dusk.", "Tides are known to rise at dusk.", False),
        ("It grew as (1 + rate)#super[2].", "It grew as (1 + rate)².", True),
        ("It was seen in 2019#super[7].", "It was seen in 2019.", False),
        ("We traced #super[13]C in it.", "We traced ¹³C in it.", True),
        ("Let $x_i$ be the depth.", "Let x_i be the depth.", True),
        ("It rose 5% ± 2 with _p_ < 0.01.", "It rose 5% ± 2 with p < 0.01.", False),
        ("We ran $k$-means on it.", "We ran k-means on it.", False),
        ("The office is efficient [3].", "The office is efficient [3].", False),
        ("See Eq. 4 of Li et al. (2020), i.e. Figs. 2 and 3.", None, False),
        ("A state-of-\\ the-art gauge aids cali-\\ bration.", None, False),
    ],
)
def test_sentence_wording(read, filler, source, text, has_math):
    sentence = read(f"{OPENING}{filler(30)}{source}{filler()}").sentences[30]
    assert sentence.text == (text or source.replace("of-\\ ", "of-").replace("-\\ ", ""))
    assert sentence.has_math == has_math


def test_list_items_lose_their_markers(read, filler):
    document = read(f"{OPENING}{filler()}We offer:\n- A new gauge\n- A cheap buoy\n+ One more")
    assert texts(document)[6:] == ["We offer:", "A new gauge", "A cheap buoy", "One more"]


def test_a_document_without_a_title_takes_its_file_name(read, filler):
    document = read(filler(12))
    assert (document.title, len(document.sentences)) == ("paper", 12)


def test_a_closing_summary_is_no_abstract(read, filler):
    document = read(f"#front()\n= Gauges{filler()}{filler()}= Summary{filler(2)}")
    assert len(document.sentences) == 14
    assert document.sections[-1].heading == "Summary"
