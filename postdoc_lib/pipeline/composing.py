"""Every stage after reading, in order: embed, select, write, design, render."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from pathlib import Path

from postdoc_lib import design, render
from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import blaming
from postdoc_lib.model.selection import Selector
from postdoc_lib.pipeline.beginning import chat_for, embed_when_read
from postdoc_lib.pipeline.drafting import draft_poster
from postdoc_lib.pipeline.drawing import checked_page, file_aspects, write_outputs
from postdoc_lib.pipeline.figures import figure_aspects, figure_sources, with_figure_files
from postdoc_lib.pipeline.look import Look
from postdoc_lib.pipeline.summary import check_counts, selector_named
from postdoc_lib.results import POSTER_FILES, Reading, RenderedPoster
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import dump_poster


@dataclass(frozen=True)
class Request:
    look: Look
    words: int | None
    figures: int | None
    selector: str | Selector
    llm: str
    force: bool


def compose(
    path: Path, reading: Future[Reading], out: Path, request: Request, helper: Executor
) -> RenderedPoster:
    request.look.check()
    check_counts(request.words, request.figures)
    select = selector_named(request.selector)
    chat = chat_for(request.llm, out, () if request.force else POSTER_FILES)
    embedded, measure = embed_when_read(reading, bool(chat)), render.Typesetter()
    notes = list(embedded.document.notes)

    with staged(out, request.force) as stage, blaming(path):
        request.look.copy_files(stage)
        helper.submit(render.load_pptx_writer)
        draft = draft_poster(embedded, select, request.figures)
        styled = request.look.applied_to(draft.poster, embedded)
        draft = replace(draft, poster=styled, max_words=request.words)
        sources = figure_sources(draft, embedded.document)
        aspects = {name: render.picture_aspect(stage / name) for name in styled.logos}
        aspects |= figure_aspects(sources)
        poster = design.fit(draft, aspects, measure, stage)
        if chat:
            from postdoc_lib.write.llm import rewrite

            draft, note = rewrite(draft, poster, encode, chat)
            poster, notes = design.fit(draft, aspects, measure, stage), [*notes, note]

        poster = with_figure_files(poster, path, sources, stage, helper)
        (stage / "poster.yaml").write_text(dump_poster(poster), encoding="utf-8")
        page = checked_page(poster, file_aspects(poster, stage), measure, stage)
        notes += write_outputs(page, stage, stage / "poster", helper)
    return RenderedPoster(poster, page, out / "poster.yaml", tuple(notes))
