"""The widths that Typst gives to text set in our fonts."""

from collections.abc import Sequence

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Page, Snippet, Text
from postdoc_lib.typefaces import FALLBACK_FONTS, fonts_for, uncovered, widths

# Each family, and what stands in for it in a PPTX, because every office suite has that.
OFFICE_FONTS = {
    "Arimo": "Arial",
    "Libertinus Serif": "Times New Roman",
    "Roboto Slab": "Arial",
    "Source Sans 3": "Arial",
}


def font_families() -> list[str]:
    return list(OFFICE_FONTS)


class Typesetter:
    """A `Measure` that asks Typst once for each distinct snippet.

    Text that a PPTX sets in Arial gets room for the wider of the two fonts. Arimo has Arial's
    widths.
    """

    def __init__(self) -> None:
        self._ems: dict[Snippet, float] = {}

    def __call__(self, snippets: Sequence[Snippet]) -> list[float]:
        if unknown := {snippet.font for snippet in snippets} - set(OFFICE_FONTS):
            families = ", ".join(OFFICE_FONTS)
            raise PostDocError(f"unknown font {min(unknown)!r}: choose from {families}")
        twins = [
            s._replace(font="Arimo") if OFFICE_FONTS[s.font] == "Arial" else s for s in snippets
        ]
        new = list(dict.fromkeys(s for s in [*snippets, *twins] if s not in self._ems))
        if new:
            rows = [(text, [font, *FALLBACK_FONTS], *style) for text, font, *style in new]
            fonts = fonts_for("".join(snippet.text for snippet in new))
            self._ems.update(zip(new, widths(rows, fonts), strict=True))
        return [max(self._ems[a], self._ems[b]) for a, b in zip(snippets, twins, strict=True)]


def missing_glyphs(pages: Sequence[Page]) -> str:
    """The characters that no font has. The PDF shows each as an empty box."""
    text = all_text(pages)
    return uncovered(text, fonts_for(text))


def all_text(pages: Sequence[Page]) -> str:
    return " ".join(item.plain for page in pages for item in page.items if isinstance(item, Text))
