"""Key numbers for tiles, labelled in the paper's own words."""

import re
from collections.abc import Sequence

from postdoc_lib.model.markup import escape
from postdoc_lib.model.poster import Number
from postdoc_lib.model.words import count_words
from postdoc_lib.write.merit import cues
from postdoc_lib.write.merit.statements import Part, Statement
from postdoc_lib.write.sentences.shorten import is_protected

_MAX_TILES = 3
_MIN_MERIT, _HEADLINE = 0.9, 1.3
_MAX_LABEL_WORDS = 22
_QUALIFIED = re.compile(
    r"(?:\b(?:up to|about|around|over|nearly|almost|roughly|approximately|only|at (?:least|most)"
    rf"|(?:more|less) than|under|bis zu|etwa|über|rund|fast|hasta|cerca del?|más del?|casi) "
    rf"|约|超过|[~≈+−-])?(?:{cues.QUANTITY.pattern})"
)
# "We reach 77% accuracy on ...": the words after the number say all there is to say.
_CLAIM = re.compile(
    r"(?i)(?:^|that (?:currently )?)(?:we|our \w+|the proposed \w+) (?:\w+ ){0,3}"
    r"(?:achiev|obtain|reach|attain|yield)\w* (?:an? )?$"
)


def key_numbers(statements: Sequence[Statement]) -> dict[Statement, Number]:
    """The best findings that turn on a single number."""
    tiles: dict[Statement, Number] = {}
    for one in statements:
        found = list(_QUALIFIED.finditer(one.text))
        reports = one.part >= Part.RESULTS and ("finding" in one.cues or one.merit > _HEADLINE)
        if len(found) != 1 or not reports or one.merit < _MIN_MERIT:
            continue
        value, label = found[0][0], _label(one.text, found[0])
        is_new = all(tile.value != value for tile in tiles.values())
        if is_new and count_words(label) <= _MAX_LABEL_WORDS and len(tiles) < _MAX_TILES:
            tiles[one] = Number(value=value, label=escape(label), source=one.source)
    return tiles


def _label(text: str, number: re.Match[str]) -> str:
    """The whole statement, unless the part before the number only says that it is ours."""
    before, after = text[: number.start()], text[number.end() :].strip(" .")
    says_what = len(after.split()) > 1 and not re.match(r"[,(]|(?:on|in|for|with|and)\b", after)
    is_bare_claim = _CLAIM.search(before)
    return after if says_what and is_bare_claim and not is_protected(before) else text
