"""All three formats at once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from postdoc_lib.model.page import Page
from postdoc_lib.render.pdf import write_pdf, write_png


def write_pptx(pages: Sequence[Page], folder: Path, path: Path) -> float:
    """Returns the scale of the slides: less than 1 for pages that PowerPoint cannot hold."""
    from postdoc_lib.render.slides import save_slides  # python-pptx is slow to import

    return save_slides(pages, folder, path)


def write_all(pages: Sequence[Page], folder: Path, stem: Path) -> float:
    """Writes `stem` with .pdf, .png and .pptx added, and returns the scale of the PPTX."""
    with ThreadPoolExecutor(max_workers=1) as pool:
        png = pool.submit(write_png, pages, folder, Path(f"{stem}.png"))
        pdf = pool.submit(write_pdf, pages, folder, Path(f"{stem}.pdf"))
        scale = write_pptx(pages, folder, Path(f"{stem}.pptx"))
        png.result()
        pdf.result()
    return scale
