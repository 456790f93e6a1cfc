"""Turn what a font says its glyphs are into plain, composed Unicode."""

import re
import unicodedata

from postdoc_lib.read.pages.fonts import Font

UNMAPPED = "\ufffd"
ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        map(chr, (*range(0x300, 0x305), 0x306, 0x307, 0x308, 0x30A, 0x30B, 0x30C, 0x327)),
        strict=True,
    )
)
"""Each free-standing accent, and the one that combines with a letter."""
ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u00ad\u2010\u2011\ufffe", "-") | dict.fromkeys("\uf0b7\uf0a7", "•")
)
_LIGATURE_OR_MATH_LETTER = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff]")
# Full-width letters, digits and signs, and the radicals that some PDFs put for Chinese characters.
_VARIANT = re.compile("[０-９Ａ-Ｚａ-ｚ％＋－／＜＝＞＠＆＃＊［］＿．\u2f00-\u2fd5]+")
_SIMPLIFIED_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰⻳",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙龟",
)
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
    return narrow(unicodedata.normalize("NFC", "".join(named)))


def narrow(text: str) -> str:
    """ "ＬＳＴＭ" becomes "LSTM". Chinese commas, stops and brackets stay wide."""
    text = _VARIANT.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return text.translate(_SIMPLIFIED_RADICALS)
