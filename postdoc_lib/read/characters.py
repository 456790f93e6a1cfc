"""Turn what a font says its glyphs are into plain, composed Unicode."""

import re
import unicodedata

from postdoc_lib.read.fonts import Font

UNMAPPED = "\ufffd"
ACCENTS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", strict=True))  # fmt: skip
ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u00ad\u2010\u2011\ufffe", "-") | dict.fromkeys("\uf0b7\uf0a7", "•")
)
_LIGATURE_OR_MATH_LETTER = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff]")
_NAMELESS = ("Cc", "Co", "Cs", "Cn")
# Advent, which sets many journals, files these signs under Latin letters.
_ADVENT_SIGNS = str.maketrans("¼þðÞ½", "=+()[")


def plain(text: str, font: Font) -> str:
    if text.isascii() and text.isprintable():
        return text
    if font.name.startswith("CM"):
        text = text.replace("↵", "α" if font.math else "ff")  # as macOS re-encodes TeX's fonts
    if font.name.startswith("Adv"):
        text = text.translate(_ADVENT_SIGNS)
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = _LIGATURE_OR_MATH_LETTER.sub(lambda c: unicodedata.normalize("NFKC", c[0]), text)
    named = (
        UNMAPPED if unicodedata.category(c) in _NAMELESS else c for c in text.translate(_PLAIN)
    )
    return unicodedata.normalize("NFC", "".join(named))
