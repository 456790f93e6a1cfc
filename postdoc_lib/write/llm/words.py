"""Words reduced to forms that can be compared between a sentence and its paraphrase."""

import re
import unicodedata

_GRAMMAR_WORDS = """
    a about across after against all also although among an and another any are as at be because
    been before being between both but by can compared could did do does during each either even
    every for from had has have here how if in into is it its may might must no nor not of on only
    onto or our over per relative s should since so some such than that the their them then there
    these they this those though through to under until up us use used uses using versus via vs was
    we were what when where whereas whether which while who whose will with within without would
    yet"""
_GRAMMAR = frozenset(_GRAMMAR_WORDS.split())
_ENDING = re.compile(
    r"(?:(?:at)?ions?|ments?|ings?|acy|ie[sd]|ily|e[sd]|est|(?<=\w{4})er|ly|(?<!s)s|[ey])$"
)
_STEM_LETTERS = 6


def normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("’−‐‑", "'---"))
    return re.sub(r"n't\b", " not", re.sub(r"\b([Cc]an)(?:'t|not)\b", r"\1 not", text))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_][^\W_]*", normal(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word.lower() not in _GRAMMAR]


def stem(word: str) -> str:
    """Crude, but the same for "place", "placing" and "placement"."""
    word = word.lower()
    bare = _ENDING.sub("", word) if len(word) > 3 else word
    bare = re.sub(r"(?<=\w\w)(\w)\1$|(?<=\w{3})(?:at)?e?$", r"\1", bare if len(bare) > 2 else word)
    return bare[:_STEM_LETTERS]


def stems(text: str) -> set[str]:
    return set(map(stem, content_words(text)))
