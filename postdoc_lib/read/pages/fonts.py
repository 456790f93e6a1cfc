"""Tell a font's weight, slant and purpose from its name: the numbers in PDFs are unreliable."""

import re
from dataclasses import dataclass
from functools import lru_cache

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|semib|-medi(?:ital)?$|^cm\w*bx|^cmb\d|^sf\w?[bs]x|^ec\w?bx|^cmmib"
    r"|simhei|heiti|黑体)"
    r"|[.\-,](?:B|BI|Bd|BdIt|Bol|Md|Smbd|SB)(?![a-z])|(?:Libertine|Biolinum)[TO][BZ]"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant|^(?:cm|sf|ec)(?:bx|b)?(?:ti|sl)|^sfbi)|[.\-,]B?I(?![a-z])|It$"
    r"|(?:Libertine|Biolinum)[TO][BZ]?I"
)
_MATH = re.compile(
    r"(?i:^cm(?:mi|b?sy|ex)|^ms[ab]m|^eu[fsre]|^rsfs|math|symbol|^r?mt(?:mi|sy|ex|2)|^mt-?extra"
    r"|^r?n?(?:tx|px)b?(?:mi|sy|ex)|^bbm|^euclid|^advp4c4e|^dsrom|^stmary|^wasy|^lasy|^esint)"
)
_MONO = re.compile(r"(?i:mono|courier|consol|typewriter|menlo|^(?:cm|sf|ec|tx)tt|nimbusmon)")
_SMALL_CAPS = re.compile(r"(?i:^cmcsc|^(?:sf|ec)[cx]c\d|smallcaps|romancaps)|[a-z-]SC$")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18


@dataclass(frozen=True, eq=False)
class Font:
    name: str
    bold: bool
    italic: bool
    math: bool
    mono: bool
    small_caps: bool


@lru_cache(maxsize=4096)
def _font(name: str, bold: bool, italic: bool) -> Font:
    """One object for each font, so that comparing fonts is comparing identities."""
    return Font(name, bold, italic, *(bool(x.search(name)) for x in (_MATH, _MONO, _SMALL_CAPS)))


def font_named(name: str, flags: int) -> Font:
    # Subsets of one font differ by a prefix, or by a numbered suffix.
    name = re.sub(r"^[A-Z]{6}\+|[+~]\w\w$|(?<=[a-z])\d$", "", name)
    bold = bool(_BOLD.search(name) or flags & _BOLD_FLAG)
    return _font(name, bold, bool(_ITALIC.search(name) or flags & _ITALIC_FLAG))
