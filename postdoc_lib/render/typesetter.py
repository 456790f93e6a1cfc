"""The fonts, and the widths that Typst gives to text set in them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fontpkg_arimo
import fontpkg_roboto_slab
import fontpkg_source_sans_3
import typst

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Page, Snippet, Text

# Each family, and what stands in for it in a PPTX, because every office suite has that.
OFFICE_FONTS = {
    "Arimo": "Arial",
    "Libertinus Serif": "Times New Roman",
    "Roboto Slab": "Arial",
    "Source Sans 3": "Arial",
}
# These supply the symbols that a theme's font lacks. Typst carries all but the first.
FALLBACK_FONTS = ["Arimo", "New Computer Modern Math", "DejaVu Sans Mono", "Libertinus Serif"]

_MEASURE = b"""
#set text(size: 1pt, ligatures: false)
#let width((body, font, bold, italic)) = measure(text(
  font: font, weight: if bold { 700 } else { 400 }, style: if italic { "italic" } else { "normal" },
  body,
)).width.pt()
#context [#metadata(json("snippets.json").map(width)) <widths>]
"""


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
            fonts = _fonts_for("".join(snippet.text for snippet in new))
            self._ems.update(zip(new, _widths(rows, fonts), strict=True))
        return [max(self._ems[a], self._ems[b]) for a, b in zip(snippets, twins, strict=True)]


def compile_files(files: Mapping[str, bytes], text: str = "", **options: Any) -> bytes:
    """Compiles "main.typ", with fonts for `text`. Typst can read these files and no others."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        main = Path(folder, "main.typ")
        compiled: bytes = typst.compile(main, font_paths=_fonts_for(text), **options)
    return compiled


def _fonts_for(text: str) -> typst.Fonts:
    """Our own fonts; with the system's as well only for text that ours cannot show."""
    return _fonts(with_system=bool(_uncovered(text, _fonts(with_system=False))))


def missing_glyphs(pages: Sequence[Page]) -> str:
    """The characters that no font has. The PDF shows each as an empty box."""
    text = all_text(pages)
    return _uncovered(text, _fonts_for(text))


def all_text(pages: Sequence[Page]) -> str:
    return " ".join(item.plain for page in pages for item in page.items if isinstance(item, Text))


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    packages = fontpkg_arimo, fontpkg_roboto_slab, fontpkg_source_sans_3
    return typst.Fonts(with_system, font_paths=[package.ROOT / "files" for package in packages])


def _uncovered(text: str, fonts: typst.Fonts) -> str:
    # Typst takes the box for a missing glyph from the first font named, so a character is
    # missing when it is as wide as that box under two different first fonts.
    unusual = sorted(character for character in set(text) if not character.isascii())
    missing = set(unusual)
    for first in (fontpkg_arimo.FAMILY, "DejaVu Sans Mono"):
        if missing:
            rows = [(character, [first], False, False) for character in ["\U0010fffd", *unusual]]
            box, *widths = _widths(rows, fonts)
            missing &= {c for c, width in zip(unusual, widths, strict=True) if width == box}
    return "".join(sorted(missing))


def _widths(rows: Sequence[tuple[object, ...]], fonts: typst.Fonts) -> list[float]:
    files = {"main.typ": _MEASURE, "snippets.json": json.dumps(rows).encode()}
    compiler = typst.Compiler(files, font_paths=fonts)  # type: ignore[type-var]
    widths: list[float] = json.loads(compiler.query("<widths>", field="value", one=True))
    return widths
