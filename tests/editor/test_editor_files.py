import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from postdoc_lib import SAMPLE, make_poster, render_poster
from postdoc_lib.editor import edits
from postdoc_lib.editor.app import Studio
from postdoc_lib.editor.opening import keep_upload, open_session
from postdoc_lib.editor.state import Place, all_items, key_of
from postdoc_lib.errors import PostDocError
from postdoc_lib.store.poster_file import dump_poster, load_poster

FIRST = Place(0, "bullets", 0)


def logo():
    Image.new("RGB", (40, 20), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_saved_poster_reopens_as_it_was_and_renders_alone(session):
    secret = session.state[Place(0, "bullets", 1)].source.quote
    session.apply(edits.rename_panel(edits.reword(session.state, FIRST, text="No"), 0, "1984"))
    session.apply(edits.delete(session.state, Place(0, "bullets", 1)))
    session.add_logo("logo.png", logo())
    session.choose(words=200)
    session.save()
    assert secret.split(maxsplit=1)[1][:30] not in " ".join(session.file.path.read_text().split())
    for path in (session.file.path, SAMPLE):
        reopened = open_session(path)
        assert reopened.state == session.state
        assert reopened.paper is not None
    assert render_poster(session.file.path).poster.panels[0].heading == "1984"
    with pytest.raises(PostDocError, match=r"poster\.yaml: edited"):
        make_poster(SAMPLE, session.file.path.parent)


def test_changes_made_by_hand_outlast_the_next_draft(session):
    poster = edits.reword(session.state, FIRST, text="Typed in an editor.").poster
    poster = poster.model_copy(update={"title": "By hand", "panels": poster.panels[:3][::-1]})
    session.save()
    typed = "# My note\n" + dump_poster(poster).replace("pinned: true", "")
    session.file.path.write_text(typed)
    reopened = open_session(SAMPLE)
    reopened.restyle(size="A0")
    assert reopened.state.poster.title == "By hand"
    assert list(map(key_of, all_items(reopened.state.poster))) == list(
        map(key_of, all_items(poster))
    )
    reopened.refill(edits.unpin_all(reopened.state).with_choices(words=50))
    reopened.save()
    assert "Typed in an editor." in session.file.path.read_text()
    assert session.file.path.with_name("poster.as-typed.yaml").read_text() == typed


def test_the_commands_own_poster_opens_with_nothing_pinned(session):
    made = make_poster(SAMPLE, "made", theme="classic")
    opened = open_session(SAMPLE, Path("made"))
    assert opened.state.poster == made.poster
    assert opened.state.choices.edited == ()
    opened.export()


def test_a_poster_without_its_paper_can_still_be_edited(session, tmp_path):
    Path("alone").mkdir()
    Path("logo.png").write_bytes(logo())
    Path("alone/mine.toml").write_text('extends = "dark"')
    Path("alone/talk.yaml").write_text(
        "title: Alone\ntheme: mine.toml\nlogos: ../logo.png\n"
        "panels:\n- heading: One\n  bullets: [First, Second]\n"
    )
    opened = open_session(Path("alone/talk.yaml"))
    opened.apply(edits.move(opened.state, FIRST, 1))
    opened.restyle(size="A1")
    assert opened.export().pdf == Path("alone/talk.pdf")
    saved = load_poster(Path("alone/talk.yaml"))
    assert [bullet.text for bullet in saved.panels[0].bullets] == ["Second", "First"]
    assert Path("alone", saved.logos[0]).read_bytes() == logo()


def test_another_papers_poster_is_left_alone(session):
    Path("paper-poster").mkdir()
    Path("paper-poster/poster.yaml").write_text("title: Another\n")
    uploaded = keep_upload("paper.pdf", SAMPLE.read_bytes())
    assert open_session(uploaded).file.path == Path("paper-poster-2/poster.yaml")


def test_the_widget_shows_errors_and_never_overwrites_unasked(session):
    app = Studio()
    app.run(lambda: app.load("missing.pdf"))
    assert "missing.pdf: no such file" in app.message.value
    shutil.copy(SAMPLE, "paper.pdf")
    app.run(lambda: app.load("paper.pdf"))
    path = app.session.file.path
    assert not path.exists()

    app.tabs["Header"].click()
    app.header.fields["title"].value = "<b>Saved at once</b>"
    assert load_poster(path).title == "<b>Saved at once</b>"
    path.write_text("title: Changed elsewhere\n")
    app.header.fields["title"].value = "Changed here"
    assert "not replaced" in app.message.value
    assert app.status.value == "Not saved"
    app.save_copy.click()
    assert load_poster(path).title == "Changed elsewhere"
    assert load_poster(Path("paper-poster-2/poster.yaml")).title == "Changed here"

    slides = Path("paper-poster-2/poster.pptx")
    slides.write_text("Touched up in PowerPoint")
    app.run(app.export)
    assert slides.read_text() == "Touched up in PowerPoint"
    app.overwrite.click()
    assert slides.read_bytes().startswith(b"PK")
    app.undo.click()
    assert app.stage.downloads.value == ""


def test_late_keystrokes_reach_the_bullet_they_were_typed_in(session):
    app = Studio()
    app.run(lambda: app.load(SAMPLE))
    app.tabs["Panels"].click()
    field = app.panels.cards[0].fields["text"]
    app.panels.chooser.value = 2
    field.value = "Typed before the panel changed."
    assert app.session.state[FIRST].text == field.value
