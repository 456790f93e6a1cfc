"""Faults that cannot be seen in a sentence alone, only against the rest of its paper."""

import re
from collections import Counter

from postdoc_lib.model.document import Document
from postdoc_lib.write.merit import cues
from postdoc_lib.write.panels.abbreviations import abbreviations
from postdoc_lib.write.sentences.references import cites

_SHORT_FORM = re.compile(r"\b([A-Z][A-Z\d]{1,5})s?\b(?![-+]| (?:data|bench|corpus|\d))")
_COMMON = re.compile(r"[A-Z]\d+|AI|[CG]PU|[DR]NA|[GKM]B|RAM|RGB|SQL|SVM|URL|US|UK|USA|CT|MRI|I+")
_COINED_MENTIONS = 2
_LOOK_BACK = 3


class Doubts:
    def __init__(self, document: Document) -> None:
        self._sentences = document.sentences
        texts = [sentence.text for sentence in self._sentences]
        mentions = Counter(name for text in texts for name in _SHORT_FORM.findall(text))
        # The footer spells out what the paper defines, and the paper's own method needs no gloss.
        named = re.findall(r"(?:called|named|propose|present|introduce),? (\S+)", document.abstract)
        known = {*abbreviations(document), *re.findall(r"\w+", " ".join([document.title, *named]))}
        self._undefined = {
            name
            for name, count in mentions.items()
            if count >= _COINED_MENTIONS and name not in known and not _COMMON.fullmatch(name)
        }

    def undefined_names(self, text: str) -> int:
        """Short forms that the paper leans on and the poster could not explain."""
        return len(self._undefined.intersection(_SHORT_FORM.findall(text)))

    def is_about_others(self, position: int) -> bool:
        """Whether its paragraph was speaking of cited work, which would pass for our own."""
        text = self._sentences[position].text
        if cites(text) and cues.EARLIER.search(text):
            return True
        paragraph = self._sentences[position].paragraph
        for at in range(position, max(-1, position - _LOOK_BACK - 1), -1):
            sentence = self._sentences[at]
            if sentence.paragraph != paragraph or cues.OWN_WORK.search(sentence.text):
                return False
            if at < position and (cites(sentence.text) or cues.OTHERS_WORK.search(sentence.text)):
                return True
        return False
