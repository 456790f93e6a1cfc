"""Compose the stages: read, embed, select, write, design, render."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from postdoc_lib import SAMPLE, design, render, write
from postdoc_lib.embed import embed
from postdoc_lib.errors import PostDocError, blaming
from postdoc_lib.model.document import Box, Document
from postdoc_lib.model.page import Page
from postdoc_lib.model.poster import Draft, Poster
from postdoc_lib.model.selection import Budget, Selector
from postdoc_lib.pipeline.summary import check_counts, selector_named
from postdoc_lib.read import read_pdf
from postdoc_lib.read.crops import crop_figure
from postdoc_lib.results import RenderedPoster
from postdoc_lib.select import SELECTORS
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import dump_poster, load_poster

# The writer and the layout choose among several times what a page holds.
_CANDIDATE_WORDS = 3000
_CANDIDATE_FIGURES = 12


def make_poster(
    path: str | Path = SAMPLE,
    out: str | Path | None = None,
    *,
    size: str = "48x36",
    theme: str = "cards",
    words: int | None = None,
    figures: int | None = None,
    logos: Sequence[str | Path] = (),
    url: str = "",
    selector: str | Selector = "default",
    force: bool = False,
) -> RenderedPoster:
    """Write poster.pdf, .pptx, .png and .yaml into `out`, by default NAME-poster."""
    path = Path(path)
    out = Path(out or f"{path.stem}-poster")
    design.validate(size, theme)
    check_counts(words, figures)
    logo_files = {
        f"figures/logo-{at}{Path(x).suffix.lower()}": Path(x) for at, x in enumerate(logos, 1)
    }
    aspects = {name: render.picture_aspect(logo) for name, logo in logo_files.items()}
    select, document = selector_named(selector), read_pdf(path)
    measure = render.Typesetter()

    with blaming(path):
        draft = draft_poster(document, select, figures)
        options = {"size": size, "theme": theme, "url": url, "logos": tuple(logo_files)}
        draft = replace(draft, poster=draft.poster.model_copy(update=options), max_words=words)
        by_label = {figure.label: figure.box for figure in document.figures if figure.box}
        boxes = {picture.file: by_label[picture.label] for picture in draft.figures}
        aspects |= {name: box.width / box.height for name, box in boxes.items()}
        poster = design.fit(draft, aspects, measure)

    with staged(out, force) as stage:
        (stage / "figures").mkdir()
        for name, logo in logo_files.items():
            (stage / name).write_bytes(logo.read_bytes())
        poster = _with_figure_files(poster, path, boxes, stage)
        (stage / "poster.yaml").write_text(dump_poster(poster), encoding="utf-8")
        with blaming(path):
            page, notes = _draw(poster, stage, stage / "poster", measure)
    return RenderedPoster(poster, page, out / "poster.yaml", notes)


def render_poster(path: str | Path, *, force: bool = False) -> RenderedPoster:
    """Render an edited poster.yaml again, beside the file."""
    path = Path(path)
    poster = load_poster(path)
    with staged(path.parent, force) as stage, blaming(path):
        page, notes = _draw(poster, path.parent, stage / path.stem, render.Typesetter())
    return RenderedPoster(poster, page, path, notes)


def draft_poster(
    document: Document, select: Selector = SELECTORS["default"], figures: int | None = None
) -> Draft:
    """Everything that could go on the poster, ranked."""
    candidates = write.find_candidates(document)
    if not candidates:
        raise PostDocError("found no sentence that can stand alone on a poster")
    embedded = embed(document)
    budget = Budget(
        _CANDIDATE_WORDS,
        max(_CANDIDATE_FIGURES, figures or 0),
        frozenset(candidate.position for candidate in candidates),
        write.showable_figures(document),
    )
    return write.write_draft(embedded, candidates, select(embedded, budget), figures)


def _with_figure_files(poster: Poster, pdf: Path, boxes: Mapping[str, Box], folder: Path) -> Poster:
    names = [picture.file for panel in poster.panels for picture in panel.figures]
    files = {}
    for name in names:
        crop = crop_figure(pdf, boxes[name])
        files[name] = name + crop.suffix
        (folder / files[name]).write_bytes(crop.data)
    panels = []
    for panel in poster.panels:
        pictures = tuple(one.model_copy(update={"file": files[one.file]}) for one in panel.figures)
        panels.append(panel.model_copy(update={"figures": pictures}))
    return poster.model_copy(update={"panels": tuple(panels)})


def _draw(
    poster: Poster, folder: Path, stem: Path, measure: render.Typesetter
) -> tuple[Page, tuple[str, ...]]:
    files = [*poster.logos, *(picture.file for panel in poster.panels for picture in panel.figures)]
    aspects = {name: render.picture_aspect(folder / name) for name in files}
    page = design.lay_out(poster, aspects, measure)
    if faults := design.check(page, aspects):
        raise PostDocError(f"the poster fails its checks: {'; '.join(faults)}")
    scale = render.write_all([page], folder, stem)
    notes = []
    if scale != 1:
        notes.append(f"PowerPoint stops at 56 in a side: print the PPTX at {1 / scale:.0%}.")
    if missing := render.missing_glyphs([page]):
        notes.append(f"No font has these characters, which print as boxes: {missing}")
    return page, tuple(notes)
