"""Design and render: from a poster's content to its files."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path

from postdoc_lib import design, render
from postdoc_lib.errors import PostDocError, blaming, require
from postdoc_lib.model.page import Page
from postdoc_lib.model.poster import Poster
from postdoc_lib.model.words import HAN
from postdoc_lib.results import RenderedPoster, RenderedTalk
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import load_content, load_poster

_STRAY_CHARACTERS = 10


def render_file(path: str | Path, *, force: bool = False) -> RenderedPoster | RenderedTalk:
    """Render an edited poster.yaml or slides.yaml again, beside the file."""
    path = Path(path)
    if isinstance(content := load_content(path), Poster):
        return _render_beside(content, path, force)
    from postdoc_lib.pipeline.presenting import render_talk

    return render_talk(content, path, force)


def render_poster(path: str | Path, *, force: bool = False) -> RenderedPoster:
    """Render an edited poster.yaml again, beside the file."""
    return _render_beside(load_poster(Path(path)), Path(path), force)


def _render_beside(poster: Poster, path: Path, force: bool) -> RenderedPoster:
    with staged(path.parent, force) as stage, blaming(path):
        page = checked_page(
            poster, file_aspects(poster, path.parent), render.Typesetter(), path.parent
        )
        notes = write_outputs(page, path.parent, stage / path.stem)
    return RenderedPoster(poster, page, path, notes)


def file_aspects(poster: Poster, folder: Path) -> dict[str, float]:
    files = [*poster.logos, *(picture.file for panel in poster.panels for picture in panel.figures)]
    return {name: render.picture_aspect(folder / name) for name in files}


def checked_page(
    poster: Poster, aspects: Mapping[str, float], measure: render.Typesetter, folder: Path = Path()
) -> Page:
    """A theme file is looked for in `folder`."""
    page = design.lay_out(poster, aspects, measure, folder)
    if faults := design.check(page, aspects):
        raise PostDocError(f"the poster fails its checks: {'; '.join(faults)}")
    return page


def write_outputs(
    page: Page, folder: Path, stem: Path, helper: Executor | None = None
) -> tuple[str, ...]:
    """Write the PDF, PNG and PPTX, with pictures from `folder`. Returns notes for the user."""
    scale = render.write_all([page], folder, stem, helper)
    notes = []
    if scale != 1:
        notes.append(f"PowerPoint stops at 56 in a side: print the PPTX at {1 / scale:.0%}.")
    return (*notes, *font_notes([page]))


def font_notes(pages: Sequence[Page]) -> list[str]:
    missing = render.missing_glyphs(pages)
    if len(re.findall(f"[{HAN}]", missing)) > _STRAY_CHARACTERS:
        require("noto_cjk_sans_otc", "chinese", "with no Chinese font on this machine, this text")
    return [f"No font has these characters, which print as boxes: {missing}"] if missing else []
