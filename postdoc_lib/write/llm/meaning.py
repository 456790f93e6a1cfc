"""Small changes of wording that reverse or inflate a claim, which sentence vectors barely see."""

import re
from collections.abc import Sequence
from itertools import pairwise

from postdoc_lib.write.llm.words import content_words, normal, stem, stems, words


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_NEGATION = _any_of(
    r"not(?! only)|no|never|neither|none|nothing|without|unable|hardly|barely|rarely|seldom"
    r"|fail(?:s|ed|ing)?|lack(?:s|ed|ing)?|non|instead of|rather than|unlike|except"
)
_NEGATING_PREFIX = re.compile(r"(?:un|in|im|ir|il|dis|non|mis|a(?=sy|ty))(\w{4,})")
_HEDGE = _any_of(
    r"may|might|could|possibl[ey]|probably|perhaps|likely|potential(?:ly)?|suggest\w*|seem\w*"
    r"|appears? to|tends? to|sometimes|often|usually|typically|generally|mostly|partly|slightly"
    r"|marginally|nearly|almost|hypothesi[sz]e|conjecture|believe|expect|plan to|future"
)
_CONDITION = _any_of(r"if|unless|when(?:ever)?|provided that|assuming|as long as")
_STILL_CONDITIONAL = _any_of(rf"{_CONDITION.pattern}|given|under|with|for|once|where")
_SCOPE = re.compile(r"(?:At|In|On|For|Among|Under|With|Even|Given|During|After)\s([^,]+),\s")
# A paraphrase may use a word of a group only if its sources use one too.
_STRONG = [
    _any_of(group)
    for group in (
        r"always|all|every\w*|each|any|consistently",
        r"significant(?:ly)?|substantial(?:ly)?|dramatic(?:ally)?|greatly|considerabl[ey]|vastly",
        r"prov(?:es?|ed|en|ably)|proof|guarantee\w*",
        r"caus(?:es?|ed|ing)|because|due to|leads? to",
        r"best|optimal(?:ly)?|state.of.the.art|highest|lowest|most \w+",
        r"first|novel|new|unprecedented",
        r"perfect(?:ly)?|completely|entirely|fully|eliminat\w+",
    )
]
_OPPOSITES = [
    (_any_of(one), _any_of(other))
    for one, other in (
        (
            r"increas\w+|rais\w+|ris(?:es?|ing)|rose|grow\w*|grew|boost\w*|higher|larger|greater",
            r"decreas\w+|reduc\w+|lower\w*|cuts?|cutting|fall\w*|fell|drop\w*"
            r"|shr[iau]nk\w*|smaller",
        ),
        (
            r"better|best|improv\w+|outperform\w*|beats?|superior|advantages?|helps?|good|well",
            r"wors[et]\w*|degrad\w+|underperform\w*|inferior|disadvantages?|hurts?|harms?|poor\w*",
        ),
        (r"more|most|many|much|majority", r"less|least|few\w*|little|minority"),
        (r"high(?:est|ly)?|large(?:st)?|big\w*", r"low(?:est)?|small(?:est)?|tiny"),
        (r"fast\w*|quick\w*|speed\w*|accelerat\w+", r"slow\w*"),
        (r"cheap\w*|inexpensive|affordable", r"expensive|costl\w+"),
        (r"eas(?:y|i\w+)|simple\w*", r"hard(?:er|est)?|difficult|complex"),
        (r"maxim\w+", r"minim\w+"),
        (r"positive\w*", r"negative\w*"),
        (r"strong\w*", r"weak\w*"),
        (r"long(?:er|est)?", r"short(?:er|est)?"),
        (r"before|earl(?:y|ier)", r"after|later?"),
        (r"above", r"below"),
        (r"same|similar\w*|comparable|equal\w*|match(?:es|ed)?", r"differ\w*"),
        (r"add(?:s|ed|ing)?|includ\w+|keeps?|retain\w*", r"remov\w+|exclud\w+|los(?:es?|t|ing)"),
    )
]
_COMPARISON = _any_of(
    r"than|outperform\w*|beats?|exceeds?|surpass\w*|versus"
    r"|(?:compared|superior|inferior|relative) (?:to|with)|vs|over|as \w+ as|instead of"
)
_CONTRAST = re.compile(r"[,;]? (?:but|yet|while|whereas|although|though)\b")
_FRONTED = re.compile(r"(?i)^(?:compared|relative|instead|over)\b")


def changes_a_negation(text: str, sources: Sequence[str]) -> bool:
    source = " ".join(sources)
    if len(_negated(text)) != len(_negated(source)):
        return True
    return _moves_negation(text, source) or _moves_negation(source, text)


def adds_a_negation(text: str, source: str) -> bool:
    return bool(_negated(text) and not _negated(source)) or _adds_prefix(text, source)


def reverses(text: str, sources: Sequence[str]) -> bool:
    """It has the opposite of a source's word, or the parts of a source the wrong way round."""
    checks = (_swaps_sides, _swaps_roles, _blurs_contrast)
    reordered = any(check(text, source) for source in sources for check in checks)
    return reordered or uses_an_opposite(text, " ".join(sources))


def uses_an_opposite(text: str, source: str) -> bool:
    gains = (
        [len(side.findall(text)) - len(side.findall(source)) for side in pair]
        for pair in _OPPOSITES
    )
    return any(max(pair) > 0 > min(pair) for pair in gains)


def overstates(text: str, sources: Sequence[str]) -> bool:
    source = " ".join(sources)
    return bool(
        (_HEDGE.search(source) and not _HEDGE.search(text))
        or (_CONDITION.search(source) and not _STILL_CONDITIONAL.search(text))
        or any(_drops_scope(text, each) for each in sources)
        or inflates(text, source)
    )


def inflates(text: str, source: str) -> bool:
    return any(group.search(text) and not group.search(source) for group in _STRONG)


def _drops_scope(text: str, source: str) -> bool:
    """What holds "at the worst site" or "in simulation" does not hold everywhere."""
    scope = _SCOPE.match(source)
    own = stems(scope[1]) - stems(source[scope.end() :]) if scope else set()
    return bool(own) and not own & stems(text)


def _negated(text: str) -> list[list[str]]:
    """For each negation, the stems of the first few words of what follows it in its clause."""
    text = normal(text)
    rests = (re.split(r"[,;.]\s|\sbut\s", text[m.end() :])[0] for m in _NEGATION.finditer(text))
    return [[stem(word) for word in content_words(rest)[:4]] for rest in rests]


def _moves_negation(text: str, other: str) -> bool:
    """One text denies a word that the other affirms."""
    affirmed = stems(other) - {word for scope in _negated(other) for word in scope}
    denied = {word for scope in _negated(text) for word in scope[:1]}
    return bool(denied & affirmed) or _adds_prefix(text, other)


def _adds_prefix(text: str, other: str) -> bool:
    """As "unstable" does to "stable"."""
    own, theirs = ({word.lower() for word in words(each)} for each in (text, other))
    bare = (found[1] for word in own - theirs if (found := _NEGATING_PREFIX.fullmatch(word)))
    return bool(set(map(stem, bare)) & set(map(stem, theirs - own)))


def _swaps_sides(text: str, source: str) -> bool:
    (own_left, own_right), (left, right) = _sides(text), _sides(source)
    return bool(own_left & right and own_right & left)


def _swaps_roles(text: str, source: str) -> bool:
    """Two words have traded places, each now following the word that led the other."""
    own, theirs = _leaders(text), _leaders(source)
    moves = {(theirs[word], own[word]) for word in own.keys() & theirs.keys()}
    return any(before != after and (after, before) in moves for before, after in moves)


def _leaders(text: str) -> dict[str, str]:
    """For each content word, the word before it, articles aside."""
    run = ["", *(stem(word) for word in words(text) if word.lower() not in ("a", "an", "the"))]
    content = stems(text)
    return {word: leader for leader, word in pairwise(run) if word in content}


def _blurs_contrast(text: str, source: str) -> bool:
    """One plain statement made from both halves of a contrast."""
    halves = [stems(half) for half in _CONTRAST.split(source, maxsplit=1)]
    if len(halves) < 2 or _CONTRAST.search(f" {text.lower()}"):
        return False
    return bool(stems(text) & (halves[0] - halves[1]) and stems(text) & (halves[1] - halves[0]))


def _sides(text: str) -> tuple[set[str], set[str]]:
    """The stems found only before, and only after, the first word of comparison."""
    if _FRONTED.match(text) and "," in text:
        after, before = text.split(",", 1)
    elif pivot := _COMPARISON.search(text):
        # What follows the rival, such as "on all data sets", may move to the front.
        rest = re.split(r"[,;]|\s(?:on|in|at|by|for|when|over|but)\s", text[pivot.end() :])[0]
        before, after = text[: pivot.start()], rest
    else:
        return set(), set()
    return stems(before) - stems(after), stems(after) - stems(before)
