"""sumy's seven methods as selectors, with its own stemmer, stop words and settings."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers import kl, lex_rank, lsa, luhn, reduction, text_rank
from sumy.summarizers.random import RandomSummarizer
from sumy.utils import get_stop_words

from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.baselines import fill, with_similar_figures
from postdoc_lib.study.cache import code_digest, digest, remember

METHODS = {
    "TextRank": text_rank.TextRankSummarizer,
    "LexRank": lex_rank.LexRankSummarizer,
    "Luhn": luhn.LuhnSummarizer,
    "LSA": lsa.LsaSummarizer,
    "KL": kl.KLSummarizer,
    "Reduction": reduction.ReductionSummarizer,
    "Random": RandomSummarizer,
}
# Like sumy's tokenizer, which needs NLTK's data, this keeps only words made of letters.
_TOKENIZER = SimpleNamespace(to_words=re.compile(r"\b[^\W\d_](?:[^\W\d_]|['-])*\b").findall)


@dataclass(frozen=True)
class Sumy:
    method: str

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        texts = [sentence.text for sentence in embedded.document.sentences]
        code = code_digest("study/talks/classic.py"), version("sumy")
        key = digest(code, self.method, texts, budget.words)
        ranked = remember("sumy", key, lambda: ranking(self.method, texts, budget.words))
        return with_similar_figures(fill(ranked, embedded, budget), embedded, budget)


def ranking(method: str, texts: list[str], words: int) -> list[int]:
    """Positions, the best first, of at least enough sentences to fill so many words."""
    document = ObjectDocumentModel([Paragraph([Sentence(text, _TOKENIZER) for text in texts])])
    summarizer = METHODS[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    if method == "KL":
        return _first_picks(summarizer, document, texts, words)
    ranked: list[int] = []

    def note(rated: list[Any]) -> list[Any]:
        ranked.extend(one.order for one in rated)
        return []

    state = random.getstate()
    random.seed(digest(texts))
    summarizer(document, note)
    random.setstate(state)
    return ranked


def _first_picks(summarizer: Any, document: Any, texts: list[str], words: int) -> list[int]:
    """KL is greedy and would rank every sentence, in cubic time: stop it past the budget."""
    left, picked = list(range(len(texts))), []

    def pick(divergences: list[float]) -> int:
        best = divergences.index(min(divergences))
        picked.append(left.pop(best))
        if sum(len(texts[at].split()) for at in picked) > 1.1 * words:
            raise StopIteration
        return best

    summarizer._find_index_of_best_sentence = pick
    with suppress(StopIteration):
        summarizer(document, 0)
    return picked
