"""A talk's stages after reading: embed, select, write, design, render."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass
from pathlib import Path

from postdoc_lib import render
from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import blaming
from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.phrases import label_of
from postdoc_lib.model.poster import Bullet, Poster
from postdoc_lib.model.selection import Embedded, Selector
from postdoc_lib.model.talk import Talk
from postdoc_lib.pipeline.beginning import chat_for, embed_when_read
from postdoc_lib.pipeline.drafting import shortlist
from postdoc_lib.pipeline.figures import figure_aspects, with_crops
from postdoc_lib.pipeline.look import Look
from postdoc_lib.pipeline.presenting import designers_of, write_outputs
from postdoc_lib.read.floats.stacks import unstacked
from postdoc_lib.render.talk import open_template
from postdoc_lib.results import Reading, RenderedTalk
from postdoc_lib.select import SELECTORS
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import dump_poster
from postdoc_lib.write.talk import write_talk

_CANDIDATE_FIGURES = 60
_FILES = ("slides.yaml", "slides.pptx", "slides.pdf")
_TEMPLATE_FILE = "template.pptx"


@dataclass(frozen=True)
class Request:
    slides: int | None
    theme: str
    template: Path | None
    llm: str
    force: bool


def draft_talk(
    embedded: Embedded, slides: int | None = None, select: Selector = SELECTORS["default"]
) -> tuple[Talk, dict[Bullet, float]]:
    """The talk before it is fitted to its slides, and the merit of each bullet."""
    return write_talk(embedded, *shortlist(embedded, select, _CANDIDATE_FIGURES), slides)


def compose(
    path: Path, reading: Future[Reading], out: Path, request: Request, helper: Executor
) -> RenderedTalk:
    look = Look("48x36", request.theme, "", "", (), "")
    look.check()
    deck = open_template(request.template) if request.template else None
    chat = chat_for(request.llm, out, () if request.force else _FILES)
    embedded = embed_when_read(reading, bool(chat))
    notes = list(embedded.document.notes)

    with staged(out, request.force) as stage, blaming(path):
        look.copy_files(stage)
        talk, merits = draft_talk(embedded, request.slides)
        styled = look.applied_to(Poster(title=talk.title), embedded)
        chosen = styled.model_dump(include={"theme", "accent", "font"})
        if deck is not None:
            deck.save(str(stage / _TEMPLATE_FILE))
        talk = talk.model_copy(update=chosen | {"template": _TEMPLATE_FILE if deck else ""})
        if request.slides and len(talk.slides) < request.slides:
            notes.append(
                f"The paper has enough for {len(talk.slides)} slides, not {request.slides}."
            )
        if chat:
            from postdoc_lib.write.llm.talk import reword_talk

            talk, merits, note = reword_talk(talk, merits, encode, chat)
            notes.append(note)

        talk, sources = _with_sources(talk, embedded.document, path)
        designers = designers_of(talk, render.Typesetter(), stage, deck)
        for designer in designers:
            talk = designer.fit(talk, merits, figure_aspects(sources))
        talk = talk.model_copy(
            update={"slides": with_crops(talk.slides, path, sources, stage, helper)}
        )
        (stage / "slides.yaml").write_text(dump_poster(talk), encoding="utf-8")
        notes += write_outputs(talk, designers, deck, stage, stage / "slides")
    return RenderedTalk(talk, out / "slides.yaml", tuple(notes))


def _with_sources(talk: Talk, document: Document, path: Path) -> tuple[Talk, dict[str, Figure]]:
    """The talk with its tall figures in parts, and the artwork behind each picture's file."""
    by_label = {figure.label: figure for figure in document.figures}
    slides, sources = [], {}
    for slide in talk.slides:
        pictures = []
        for whole in slide.figures:
            parts, label = unstacked(path, by_label[whole.label]), label_of(whole, talk.language)
            for number, part in enumerate(parts, start=1):
                name = whole.file + f"-part-{number}" * (len(parts) > 1)
                sources[name] = part
                pictures.append(whole.model_copy(update={"file": name, "label": label}))
        slides.append(slide.model_copy(update={"figures": tuple(pictures)}))
    return talk.model_copy(update={"slides": tuple(slides)}), sources
