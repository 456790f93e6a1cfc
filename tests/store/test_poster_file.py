import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Bullet, Panel, Poster, Source
from postdoc_lib.store.poster_file import dump_poster, load_poster


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "poster.yaml").write_bytes(text.encode(encoding))
    return load_poster(tmp_path / "poster.yaml")


@pytest.mark.parametrize(
    "text", ["No", "1984", "null", "a: b # c", "<script>\\ é 漢 😀", "=SUM(A1)"]
)
def test_text_survives_saving(tmp_path, text):
    bullet = Bullet(text=text, source=Source(page=2, quote=text))
    poster = Poster(title=text, authors=(text,), panels=(Panel(heading=text, bullets=(bullet,)),))
    assert load(tmp_path, dump_poster(poster)) == poster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reads_what_people_type(tmp_path, encoding):
    text = "title: No\nauthors: Ada\ntakeaway:\nmy_note: x\n"
    text += "panels:\n- heading: 1984\n  bullets:\n  - Plain\n  -\n"
    poster = load(tmp_path, text.replace("\n", "\r\n"), encoding)
    assert (poster.title, poster.authors, poster.takeaway) == ("No", ("Ada",), "")
    assert poster.panels == (Panel(heading="1984", bullets=(Bullet(text="Plain"),)),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: A\npanels:\n- heading: B\n  bulets: [C]", "line 4: 'bulets' should be 'bullets'"),
        ("title: A\nTakeaway: B", "line 2: 'Takeaway' should be 'takeaway'"),
        ("title: A\ntitle: B", "line 2: 'title' is given twice"),
        ("title: A: B", "line 1: .*quotes"),
        ("title: A\npanels:\n- bullets: [C]", "line 3: heading"),
        ("format: 2\ntitle: A", "line 1: .*reads format 1"),
        ("", "not a poster.yaml"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(PostDocError, match=message):
        load(tmp_path, text)
