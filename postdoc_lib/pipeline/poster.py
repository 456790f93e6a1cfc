"""The whole way from a paper to a folder of poster files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from postdoc_lib import SAMPLE, design, render
from postdoc_lib.embed import embed
from postdoc_lib.errors import blaming
from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.poster import Draft, Poster
from postdoc_lib.model.selection import Selector
from postdoc_lib.pipeline.drafting import draft_poster
from postdoc_lib.pipeline.drawing import checked_page, file_aspects, write_outputs
from postdoc_lib.pipeline.summary import check_counts, selector_named
from postdoc_lib.read import read_pdf
from postdoc_lib.read.crops import crop_figure
from postdoc_lib.results import RenderedPoster
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import dump_poster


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
    embedded, measure = embed(document), render.Typesetter()

    with blaming(path):
        draft = draft_poster(embedded, select, figures)
        options = {"size": size, "theme": theme, "url": url, "logos": tuple(logo_files)}
        draft = replace(draft, poster=draft.poster.model_copy(update=options), max_words=words)
        sources = figure_sources(draft, document)
        poster = design.fit(draft, aspects | figure_aspects(sources), measure)

    with staged(out, force) as stage:
        (stage / "figures").mkdir()
        for name, logo in logo_files.items():
            (stage / name).write_bytes(logo.read_bytes())
        poster = _with_figure_files(poster, path, sources, stage)
        (stage / "poster.yaml").write_text(dump_poster(poster), encoding="utf-8")
        with blaming(path):
            page = checked_page(poster, file_aspects(poster, stage), measure)
            notes = write_outputs(page, stage, stage / "poster")
    return RenderedPoster(poster, page, out / "poster.yaml", notes)


def figure_sources(draft: Draft, document: Document) -> dict[str, Figure]:
    """The figure behind each of the draft's files, which are cropped only once chosen."""
    by_label = {figure.label: figure for figure in document.figures}
    return {picture.file: by_label[picture.label] for picture in draft.figures}


def figure_aspects(sources: Mapping[str, Figure]) -> dict[str, float]:
    return {name: figure.size[0] / figure.size[1] for name, figure in sources.items()}


def _with_figure_files(
    poster: Poster, pdf: Path, sources: Mapping[str, Figure], folder: Path
) -> Poster:
    names = [picture.file for panel in poster.panels for picture in panel.figures]
    files = {}
    for name in names:
        crop = crop_figure(pdf, sources[name])
        files[name] = name + crop.suffix
        (folder / files[name]).write_bytes(crop.data)
    panels = []
    for panel in poster.panels:
        pictures = tuple(one.model_copy(update={"file": files[one.file]}) for one in panel.figures)
        panels.append(panel.model_copy(update={"figures": pictures}))
    return poster.model_copy(update={"panels": tuple(panels)})
