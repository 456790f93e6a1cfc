"""Design and render: from a talk's content to its files."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from postdoc_lib import design, render
from postdoc_lib.design.slides import SlideDesigner
from postdoc_lib.errors import PostDocError, blaming
from postdoc_lib.model.page import Measure
from postdoc_lib.model.talk import Talk
from postdoc_lib.pipeline.drawing import font_notes
from postdoc_lib.render.talk import fill_deck, measure_template, open_template, themed_deck
from postdoc_lib.results import RenderedTalk
from postdoc_lib.store.folder import staged


def render_talk(talk: Talk, path: Path, force: bool) -> RenderedTalk:
    """Render the contents of a slides.yaml beside it."""
    folder = path.parent
    with staged(folder, force) as stage, blaming(path):
        deck = open_template(folder / talk.template) if talk.template else None
        designers = designers_of(talk, render.Typesetter(), folder, deck)
        notes = write_outputs(talk, designers, deck, folder, stage / path.stem)
    return RenderedTalk(talk, path, tuple(notes))


def designers_of(talk: Talk, measure: Measure, folder: Path, deck: Any) -> list[SlideDesigner]:
    """The PDF's, and then the template's if there is one."""
    templates = [None] if deck is None else [None, measure_template(deck)]
    return [SlideDesigner(talk, measure, folder, template) for template in templates]


def write_outputs(
    talk: Talk, designers: list[SlideDesigner], deck: Any, folder: Path, stem: Path
) -> list[str]:
    files = (picture.file for slide in talk.slides for picture in slide.figures)
    aspects: Mapping[str, float] = {name: render.picture_aspect(folder / name) for name in files}
    placed = [designer.place(talk, aspects) for designer in designers]
    pages = [designers[0].page(slide, talk) for slide in placed[0]]
    for number, page in enumerate(pages, start=1):
        if faults := design.check(page, aspects):
            raise PostDocError(f"slide {number} fails its checks: {'; '.join(faults)}")

    notes, master = [], designers[-1].master
    with ThreadPoolExecutor(max_workers=1) as pool:
        pdf = pool.submit(render.write_pdf, pages, folder, Path(f"{stem}.pdf"))
        filled = themed_deck(master) if deck is None else deck
        fill_deck(filled, placed[-1], master, folder, is_ours=deck is None)
        about = filled.core_properties
        about.title, about.author = pages[0].title[:255], ", ".join(pages[0].authors)[:255]
        about.comments = about.last_modified_by = ""
        filled.save(f"{stem}.pptx")
        pdf.result()
    if deck is not None:
        notes.append("The PDF is in the theme. For one in your template, export the PPTX.")
    return notes + font_notes(pages)
