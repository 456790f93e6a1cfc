"""All three formats at once."""

from collections.abc import Sequence
from concurrent.futures import Executor
from importlib import import_module
from pathlib import Path

from postdoc_lib.model.page import Page
from postdoc_lib.render.pdf import write_pdf, write_png


def load_pptx_writer() -> None:
    """python-pptx is slow to import, so an idle process can do that ahead of time."""
    import_module("postdoc_lib.render.slides")


def write_pptx(pages: Sequence[Page], folder: Path, path: Path) -> float:
    """Returns the scale of the slides: less than 1 for pages that PowerPoint cannot hold."""
    from postdoc_lib.render.slides import save_slides

    return save_slides(pages, folder, path)


def write_all(
    pages: Sequence[Page], folder: Path, stem: Path, helper: Executor | None = None
) -> float:
    """Writes `stem` with .pdf, .png and .pptx added, and returns the scale of the PPTX.

    Both the PNG and the PPTX need pdfium, so they overlap only if `helper` is another process.
    """
    pptx, pdf = Path(f"{stem}.pptx"), Path(f"{stem}.pdf")
    elsewhere = (
        helper.submit(write_pptx, pages, *map(Path.absolute, (folder, pptx))) if helper else None
    )
    write_pdf(pages, folder, pdf)
    write_png(pdf, Path(f"{stem}.png"))
    return elsewhere.result() if elsewhere else write_pptx(pages, folder, pptx)
