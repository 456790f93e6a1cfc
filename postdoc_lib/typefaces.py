"""The fonts, and Typst run with them on files that it is handed and no others."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fontpkg_arimo
import fontpkg_roboto_slab
import fontpkg_source_sans_3
import typst

# These supply what a theme's font lacks. Typst carries the middle three.
FALLBACK_FONTS = [
    "Arimo",
    "New Computer Modern Math",
    "DejaVu Sans Mono",
    "Libertinus Serif",
    "Noto Sans CJK SC",
]

_MEASURE = b"""
#set text(size: 1pt, ligatures: false)
#let width((body, font, bold, italic)) = measure(text(
  font: font, weight: if bold { 700 } else { 400 }, style: if italic { "italic" } else { "normal" },
  body,
)).width.pt()
#context [#metadata(json("snippets.json").map(width)) <answer>]
"""


def compile_files(files: Mapping[str, bytes], text: str = "", **options: Any) -> bytes:
    """Compiles "main.typ", with fonts for `text`."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        main = Path(folder, "main.typ")
        compiled: bytes = typst.compile(main, font_paths=fonts_for(text), **options)
    return compiled


def ask(files: Mapping[str, bytes], fonts: typst.Fonts) -> Any:
    """The metadata that "main.typ" labels <answer>."""
    compiler = typst.Compiler(dict(files), font_paths=fonts)  # type: ignore[type-var]
    return json.loads(compiler.query("<answer>", field="value", one=True))


def widths(rows: Sequence[tuple[object, ...]], fonts: typst.Fonts) -> list[float]:
    """In ems, for each row of text, families, bold and italic."""
    return list(ask({"main.typ": _MEASURE, "snippets.json": json.dumps(rows).encode()}, fonts))


def fonts_for(text: str) -> typst.Fonts:
    """Our own fonts; with the Chinese one, and then the system's, only for text that needs them."""
    own = (_fonts(chinese, False) for chinese in (False, True))
    return next((fonts for fonts in own if not uncovered(text, fonts)), None) or _fonts(True, True)


def uncovered(text: str, fonts: typst.Fonts) -> str:
    # Typst takes the box for a missing glyph from the first font named, so a character is
    # missing when it is as wide as that box under two different first fonts.
    unusual = sorted(character for character in set(text) if not character.isascii())
    missing = set(unusual)
    for first in (fontpkg_arimo.FAMILY, "DejaVu Sans Mono"):
        if missing:
            rows = [(character, [first], False, False) for character in ["\U0010fffd", *unusual]]
            box, *found = widths(rows, fonts)
            missing &= {c for c, width in zip(unusual, found, strict=True) if width == box}
    return "".join(sorted(missing))


@cache
def _fonts(with_chinese: bool, with_system: bool) -> typst.Fonts:
    packages = fontpkg_arimo, fontpkg_roboto_slab, fontpkg_source_sans_3
    folders = [package.ROOT / "files" for package in packages]
    if with_chinese and (extra := find_spec("noto_cjk_sans_otc")) and extra.origin:
        folders.append(Path(extra.origin).parent)
    return typst.Fonts(with_system, font_paths=folders)
