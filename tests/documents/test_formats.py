import codecs
import io
import textwrap
import threading
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pypdfium2 as pdfium
import pytest
from PIL import Image

import postdoc_lib
from postdoc_lib import errors
from postdoc_lib.errors import PostDocError
from postdoc_lib.read import read_any
from postdoc_lib.read.floats.crops import crop_figure
from postdoc_lib.read.markup import docx

PROSE = "Sensors are placed one by one where the map is least certain."


def png(size=(200, 100), color="red"):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def texts(document):
    return [sentence.text for sentence in document.sentences]


def latex(body, preamble=""):
    return f"\\documentclass{{article}}{preamble}\\begin{{document}}{body}\\end{{document}}"


@pytest.mark.parametrize("suffix", ["md", "docx", "html", "tex", "xml", "txt"])
def test_every_format_gives_the_same_document(written, paper, suffix):
    document = read_any(written[suffix])
    assert (document.title, document.authors) == (paper.title, paper.authors)
    assert [one.heading for one in document.sections] == [one.heading for one in paper.sections]
    assert paper.sentences[0].text == document.sentences[0].text
    if suffix != "txt":
        figure, table = document.figures
        assert (figure.label, figure.caption) == (
            "Figure 1",
            "Map error against the number of sensors.",
        )
        assert (table.label, table.caption) == ("Table 1", "Error of each placement.")
        assert figure.cited_by and table.cited_by
        drawn = pdfium.PdfDocument(crop_figure(written[suffix], table).data)[0]
        assert "Greedy 0.31" in drawn.get_textpage().get_text_range()
        assert drawn.get_size() == pytest.approx(table.size, abs=0.1)


def test_a_document_without_pages_is_traced_to_its_sections(written, tmp_path):
    made = postdoc_lib.make_poster(written["docx"], tmp_path / "poster")
    bullets = [one for panel in made.poster.panels for one in panel.bullets]
    printed = pdfium.PdfDocument(made.pdf)[0].get_textpage().get_text_range()
    assert all(one.source.section for one in bullets)
    assert "§" in printed and "p. 1" not in printed
    assert any(panel.figures for panel in made.poster.panels)
    talk = postdoc_lib.make_slides(written["tex"], tmp_path / "talk")
    rows = postdoc_lib.align_deck(written["md"], talk.pdf, tmp_path / "aligned").rows
    assert sum(bool(row["section"]) for row in rows) > len(rows) / 2
    assert not any(row["page"] for row in rows)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text).replace(" ", "\xa0").encode(),
        lambda text: "\n\n".join(textwrap.fill(x, 70) for x in text.split("\n\n")).encode(),
    ],
    ids=["BOM and CRLF", "UTF-16", "Windows", "macOS and pasted", "wrapped"],
)
def test_text_reads_alike_however_it_was_saved(save, saved):
    text = f"Café Maps\n\nMethods\n\n{PROSE} The naïve way costs 5 € a site – *twice* as much.\n"
    assert read_any(save("b.TXT", saved(text))) == read_any(save("a.txt", text))


def test_a_word_file_with_bold_lines_for_headings_and_a_loose_caption(save):
    import pypandoc

    source = save(
        "a.md",
        f"**Maps of Noise**\n\nAda Sample\n\n**1. Methods**\n\n{PROSE}\n\n"
        "![](a.png)\\\n\nFig. 2: A map.",
    )
    save("a.png", png())
    target = source.with_suffix(".docx")
    pypandoc.convert_file(source, "docx", outputfile=target, cworkdir=source.parent)
    document = read_any(target)
    assert (document.title, document.authors) == ("Maps of Noise", ("Ada Sample",))
    assert [(one.number, one.heading) for one in document.sections] == [("1", "Methods")]
    assert [(one.label, one.caption) for one in document.figures] == [("Figure 2", "A map.")]


def test_what_word_cropped_away_is_not_printed(written, save):
    with (
        zipfile.ZipFile(written["docx"]) as whole,
        zipfile.ZipFile(file := io.BytesIO(), "w") as cut,
    ):
        for name in whole.namelist():
            cut.writestr(
                name, whole.read(name).replace(b"<a:stretch>", b'<a:srcRect r="50000"/><a:stretch>')
            )
    path = save("cropped.docx", file.getvalue())
    assert Image.open(io.BytesIO(crop_figure(path, read_any(path).figures[0]).data)).size == (
        300,
        400,
    )


def test_a_latex_project_with_parts_shorthands_references_and_a_clipped_figure(save):
    save("p/own.sty", "\\newcommand{\\ours}{Greedy}\n")
    save("p/art/map.png", png())
    save(
        "p/parts/method.tex",
        r"""\section{Method} \ours{} wins by 31\% in Figure~\ref{map} and \autoref{map} \cite{a}.
        % A comment says nothing.
        \begin{figure*}\includegraphics[trim=0 0 100 0,clip]{map}\caption{A map.}\label{map}
        \end{figure*} We minimise \begin{equation}\sum_i x_i^2\end{equation}""",
    )
    preamble = r"\usepackage{own}\graphicspath{{art/}}\title{Maps}"
    preamble += r"\author{Ada Sample}\affiliation{Example University}\author{Ben Example}"
    document = read_any(save("p/main.tex", latex(r"\input{parts/method}", preamble)).parent)
    assert texts(document) == ["Greedy wins by 31% in Figure 1 and Figure 1 [1].", "We minimise"]
    assert (document.authors, document.affiliations) == (
        ("Ada Sample", "Ben Example"),
        ("Example University",),
    )
    figure, equation = document.figures
    assert figure.size[0] == pytest.approx(figure.size[1])
    assert equation.box and equation.follows == 1


@pytest.fixture
def server():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    own = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{own.server_port}/a.png", asked
    own.shutdown()
    own.server_close()


def test_nothing_is_fetched_or_taken_from_outside_the_folder(save, server):
    url, asked = server
    picture, secret = (
        save("secret.png", png()),
        save("secret.tex", "The secret sentence is this one."),
    )
    save("in/keep.txt", "").with_name("link.png").symlink_to(picture)
    names = [url, "../secret.png", str(picture), f"file://{picture}", "link.png"]
    sources = {
        "a.md": PROSE + "".join(f"\n\n![A map.]({name})" for name in names),
        "a.html": f"<p>{PROSE}</p><iframe src='{url}'></iframe>"
        + "".join(f"<img src='{x}'>" for x in names),
        "a.tex": latex(
            PROSE
            + rf"\input{{../secret}}\input{{{secret}}}\lstinputlisting{{{secret}}}"
            + "".join(rf"\includegraphics{{{name}}}" for name in names)
        ),
        "a.xml": f'<!DOCTYPE article [<!ENTITY s SYSTEM "{secret}"><!ENTITY u SYSTEM "{url}">]>'
        f"<article><body><p>{PROSE} &s; &u;</p></body></article>",
    }
    for name, source in sources.items():
        document = read_any(save(f"in/{name}", source))
        assert texts(document) == [PROSE]
        assert not any(figure.box for figure in document.figures)
        assert name == "a.xml" or "secret.png" in document.notes[0]
    assert not asked


def test_a_table_cell_is_never_run_as_typst(save):
    cells = '| #panic("a") | $\\text{#panic("b")}$ |\n| `$x$ <b>` | =SUM(A1) |'
    path = save("a.md", f"{PROSE}\n\n| A | B |\n|---|---|\n{cells}\n\n: Odd cells.")
    drawn = pdfium.PdfDocument(crop_figure(path, read_any(path).figures[0]).data)[0]
    printed = drawn.get_textpage().get_text_range()
    assert printed.count("#panic") == 2 and "$x$ <b>" in printed


def test_limits_and_loops_are_refused(save, written, monkeypatch):
    Image.new("1", (10_000, 9_000)).save(huge := save("huge.png", b""))
    cases = {
        "megapixels": save("a.md", f"{PROSE}\n\n![A map.]({huge.name})"),
        "includes itself": save("loop.tex", latex(r"\input{loop}")),
        "20 MB": save("long.txt", "word " * 4_100_000),
        "not a JATS": save("other.xml", "<catalogue/>"),
        "no DOCX": save("old.docx", b"\xd0\xcf\x11\xe0" * 99),
        "unpacks": written["docx"],
    }
    monkeypatch.setattr(docx, "MAX_UNPACKED_BYTES", 10_000)
    for cause, path in cases.items():
        with pytest.raises(PostDocError, match=f"{path.name}: .*{cause}"):
            read_any(path)


def test_a_missing_extra_names_its_install_command(written, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    with pytest.raises(PostDocError, match=r'paper\.md: .*pip install "\.\[formats\]"'):
        read_any(written["md"])
