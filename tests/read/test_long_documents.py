"""Theses, manuscripts and scans."""

import io

import pypdfium2 as pdfium
import pytest

from postdoc_lib import errors
from postdoc_lib.errors import PostDocError
from postdoc_lib.read import read_pdf


def headings(document):
    return [section.heading for section in document.sections]


def test_a_thesis_starts_at_its_abstract(read, filler):
    chapters = "".join(
        f"#pagebreak()\n= {name}\n{filler(150)}#pagebreak()\n== Part of {name}{filler(150)}"
        for name in ("Introduction", "Tides", "Currents", "Results", "Conclusion")
    )
    document = read(
        f"""#set page(numbering: "1", margin: 4cm)
        #set heading(numbering: "1.1")
        #align(center)[#text(22pt)[University of Examples] #v(2cm)
        #text(20pt, weight: "bold")[Tides of the Inner Harbour] #v(1cm) Master's Thesis #v(1cm)
        Ada Sample #v(1cm) Supervisor: \\ Ben Example]
        #pagebreak() #heading(numbering: none)[Declaration] {filler()}
        #pagebreak() #outline()
        #pagebreak() #heading(numbering: none)[Abstract]
        The tide of the inner harbour is measured here over one winter
        with three copper gauges on a stone bridge.
        {chapters}"""
    )
    assert (document.title, document.authors) == ("Tides of the Inner Harbour", ("Ada Sample",))
    assert document.affiliations == ("University of Examples",)
    assert document.abstract.startswith("The tide of the inner harbour")
    assert headings(document)[:4] == ["Abstract", "Introduction", "Part of Introduction", "Tides"]


@pytest.mark.parametrize("labelled", [True, False])
def test_figures_at_the_end_get_their_legends(read, filler, labelled):
    plates = "".join(
        f"#pagebreak() #art(height: {100 * n}pt)\n\n{f'Figure {n}' * labelled}" for n in (1, 2)
    )
    document = read(
        f"""#set par.line(numbering: "1")
        #front()\n= Results\n{filler(30)}[Insert Figure 1 about here]{filler()}
        #pagebreak()\n= Figure legends\n
        *Figure 1.* The tide over one winter.\n\n*Figure 2.* The harbour seen from the bridge.
        #set par.line(numbering: none)
        {plates}"""
    )
    assert [(one.label, one.caption, round(one.size[1], -2)) for one in document.figures] == [
        ("Figure 1", "The tide over one winter.", 100),
        ("Figure 2", "The harbour seen from the bridge.", 200),
    ]
    assert not any("about here" in sentence.text for sentence in document.sentences)


@pytest.fixture
def scan(make_pdf):
    """A small page, scanned on its side."""
    path = make_pdf(
        """#set page(width: 12cm, height: 7cm, margin: 1cm)
        #text(20pt, weight: "bold")[Tides of the Harbour]

        The tide was measured on the stone bridge over one winter, with three gauges.
        The highest water came in the second week of January."""
    )
    picture = pdfium.PdfDocument(path)[0].render(3, rotation=90).to_pil()
    picture.convert("L").save(file := io.BytesIO(), "PDF", resolution=216)
    path.write_bytes(file.getvalue())
    return path


def test_a_scan_is_read_even_on_its_side(scan):
    document = read_pdf(scan)
    assert document.title == "Tides of the Harbour"
    assert document.sentences[-1].text == "The highest water came in the second week of January."
    assert "scan" in document.notes[0]


def test_a_scan_without_the_extra_names_its_install_command(scan, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    with pytest.raises(PostDocError, match=r'pip install "\.\[ocr\]"'):
        read_pdf(scan)
