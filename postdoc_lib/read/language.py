"""Tell a document's language from its script and its commonest words."""

import re
from collections import Counter
from collections.abc import Sequence

from postdoc_lib.model.words import HAN

UNDETERMINED = "und"
_SAMPLE_CHARACTERS = 24_000
# Words of one letter are left out: in a paper they are mostly variables.
_COMMON_WORDS = {
    "en": "the of and to in is that for with are we this by as on be from which it was were",
    "de": "der die und in den von zu das mit des ist für auf im dem nicht eine werden wird sich",
    "es": "de la que el en los del se las por un para con una su al es como más este entre",
    "fr": "de la le et les des en un du une que est pour qui dans par sur au sont nous ce",
    "pt": "de que do da em um para com não uma os no se na por mais as dos como das ao",
    "it": "di che la il un per in una del non della con le si dei delle nel sono alla gli",
    "ca": "de la que el en els les del per un amb una és als dels aquest més com aquesta",
    "nl": "de van het een en in is dat op te zijn voor met die niet aan wordt worden ook",
    "sv": "och att det som en på är av för med till den har inte ett om kan från vid",
    "da": "og at det som en på er af for med til den har ikke et om kan fra ved",
    "nb": "og at det som en på er av for med til den har ikke et om kan fra ved",
    "fi": "ja on että ei se oli ovat tai myös kun sekä mukaan joka kanssa voidaan tämä",
    "pl": "się na nie do że jest oraz przez od dla są jak po które lub tym może",
    "cs": "se na je že do pro jsou jako nebo které ve ze při podle také být který",
    "ro": "de și şi în la cu care din pe este pentru un mai sunt au prin sau",
    "hu": "az és hogy nem is egy meg vagy mint csak volt szerint között ez amely",
    "tr": "ve bir bu ile için olarak da de olan daha en gibi çok göre her ise",
    "id": "yang dan di dengan untuk dari pada ini dalam adalah tidak dapat oleh itu",
    "vi": "của và các là có được trong cho với không một những này để trên",
}
_COMMON = {language: words.split() for language, words in _COMMON_WORDS.items()}
# Each script stands for its most written language, and a character is worth so many letters.
_SCRIPTS = {
    "zh": (f"{HAN}\u3040-\u30ff", 4),
    "ko": ("\uac00-\ud7af", 2),
    "ru": ("\u0400-\u04ff", 1),
    "el": ("\u0386-\u03ce", 1),
    "he": ("\u05d0-\u05ea", 1),
    "ar": ("\u0620-\u06d3", 1),
    "hi": ("\u0900-\u097f", 1),
    "bn": ("\u0980-\u09ff", 1),
    "ta": ("\u0b80-\u0bff", 1),
    "th": ("\u0e00-\u0e7f", 1),
}
_SAME_SCRIPT = {"zh": ("ja", "\u3040-\u30ff"), "ru": ("uk", "іїє"), "ar": ("fa", "پچگکی")}


def detect_language(texts: Sequence[str]) -> str:
    """The ISO 639 code for most of a document, given its lines, sentences or paragraphs."""
    sample = _sample(texts)
    if language := _by_script(sample):
        return language
    scores = _scores(sample)
    best = max(scores, key=lambda language: scores[language])
    if scores[best] >= max(3, 0.06 * sample.count(" "), 1.3 * scores["en"] * (best != "en")):
        return best
    # Notes, lists and tables hold few such words in any language.
    accented = len(re.findall("[À-ɏ]", sample))
    return UNDETERMINED if accented > 0.02 * len(sample) > 10 > scores["en"] else "en"


def is_foreign(text: str, language: str) -> bool:
    """Whether a title or a paragraph is clearly in another language than its document."""
    if language not in _COMMON:
        return language != UNDETERMINED and text.count(" ") > 2 and _script_share(text) == 0
    scores = _scores(text)
    return bool(_by_script(text)) or max(scores.values()) > 2 * scores[language] + 1


def is_unspaced(text: str) -> bool:
    """It is mostly Chinese or Japanese, which put no spaces between words."""
    return _by_script(text) in ("zh", "ja")


def _sample(texts: Sequence[str]) -> str:
    """Evenly spread, so that an abstract or a bibliography in English does not decide."""
    whole = " ".join(texts)
    if len(whole) <= _SAMPLE_CHARACTERS:
        return whole
    starts = range(0, len(whole), len(whole) * 200 // _SAMPLE_CHARACTERS)
    return " ".join(whole[start : start + 200] for start in starts)


def _scores(text: str) -> dict[str, int]:
    words = Counter(re.findall(r"[^\W\d_]{2,}", text.lower()))
    return {language: sum(words[word] for word in common) for language, common in _COMMON.items()}


def _script_share(text: str) -> float:
    """The share of its characters that are letters of a script other than Latin."""
    return sum(letter > "\u0385" for letter in filter(str.isalpha, text)) / max(len(text), 1)


def _by_script(text: str) -> str | None:
    def count(characters: str) -> int:
        return len(re.findall(f"[{characters}]", text))

    if text.isascii() or _script_share(text) < 0.1:
        return None
    amounts = {language: worth * count(script) for language, (script, worth) in _SCRIPTS.items()}
    best = max(amounts, key=lambda language: amounts[language])
    if amounts[best] <= 0.7 * count("a-zA-Z"):
        return None
    other, own_letters = _SAME_SCRIPT.get(best, ("", ""))
    return other if other and count(own_letters) > 0.03 * amounts[best] else best
