"""What the trained models see of sentences, n-grams and figures.

Nothing here names a topic or a dimension of the encoder, so that what is learned on one field's
papers carries over to others.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.model.terms import terms_of
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.cues import CAPTION_CUES, SENTENCE_CUES, find_cues
from postdoc_lib.select.ngrams import Ngrams, stems

Columns = dict[str, Array]

# Comparing with a bounded sample of any part keeps the work linear in the document's length.
_SAMPLE = 64
_WHOLE = re.compile(r"[^a-z,;)].*[.!?。][\"'”’)]?", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Features:
    embedded: Embedded

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.embedded.document.sentences]

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams.of(self.texts, stems if self.embedded.document.language == "en" else terms_of)

    @cached_property
    def words(self) -> Array:
        return np.array([sentence.words for sentence in self.embedded.document.sentences], int)

    @cached_property
    def roles(self) -> dict[Role, Array]:
        """For each role, which sentences have it."""
        of_section = self.embedded.document.roles
        return {
            role: np.array([role is own for own in of_section], bool)[self._sections]
            for role in Role
        }

    @cached_property
    def sentences(self) -> Columns:
        return self.places | self.form | find_cues(SENTENCE_CUES, self.texts) | self.topic

    @cached_property
    def grams(self) -> Columns:
        document, ngrams = self.embedded.document, self.ngrams
        counts, owners = ngrams.counts, ngrams.sentence
        opens_section = np.diff(self._sections[owners], prepend=-1) != 0
        opens_section[ngrams.starts] = True
        own = {
            "count": np.log(counts),
            "title": ngrams.counts_in([document.title]) > 0,
            "headings": np.log1p(ngrams.counts_in(part.heading for part in document.sections)),
            "captions": np.log1p(ngrams.counts_in(part.caption for part in document.figures)),
        } | {str(role): np.log1p(ngrams.total(mask)) for role, mask in self.roles.items()}
        of_word = {name: own[name] for name in (*list(own)[:4], "abstract", "conclusion")} | {
            "letters": np.log([len(word) for word in ngrams.words]),
            "number": np.array([word.isdigit() for word in ngrams.words]),
        }
        return {
            **own,
            "pair": ngrams.is_pair,
            "once": counts == 1,
            "sections": np.log(np.bincount(ngrams.gram, opens_section)),
            "first": owners[ngrams.starts] / ngrams.sentences,
            "last": owners[ngrams.starts + counts - 1] / ngrams.sentences,
            **both_words(ngrams, of_word),
            **{f"mean {name}": ngrams.total(x) / counts for name, x in self.sentences.items()},
        }

    @cached_property
    def figures(self) -> Columns:
        figures = self.embedded.document.figures
        shown = np.array([figure.kind != "equation" for figure in figures], bool)
        vectors = self.embedded.figures.reshape(-1, len(self.embedded.title))
        return {
            "table": np.array([figure.kind == "table" for figure in figures], bool),
            "position": shown.cumsum() / max(shown.sum(), 1),
            "rivals": np.full(len(figures), np.log1p(min(shown.sum(), 20))),
            "cited": np.array([bool(figure.cited_by) for figure in figures], bool),
            "caption words": np.log1p([min(len(x.caption.split()), 60) for x in figures]),
            "near title": vectors @ self.embedded.title,
            "central": vectors @ self._centre,
            **find_cues(CAPTION_CUES, [figure.caption for figure in figures]),
        }

    @cached_property
    def _sections(self) -> Array:
        return np.array(self.embedded.document.section_of, np.intp)

    @cached_property
    def _vectors(self) -> Array:
        return self.embedded.sentences.reshape(-1, len(self.embedded.title))

    @cached_property
    def _centre(self) -> Array:
        return self._vectors.sum(axis=0) / max(len(self._vectors), 1)

    @cached_property
    def places(self) -> Columns:
        sections, at = self._sections, np.arange(len(self._sections))
        chapters = np.array(self.embedded.document.chapter_of, np.intp)[sections]
        size, inside = np.bincount(sections)[sections], at - sections.searchsorted(sections)
        # Distances stop at a conference paper's, the longest that training sees.
        distances = {
            "from start": at,
            "to end": at[::-1],
            "into section": inside,
            "to section end": size - inside - 1,
            "into chapter": at - chapters.searchsorted(chapters),
        }
        return {name: np.log1p(np.minimum(x, 250)) for name, x in distances.items()} | {
            "position": at / max(len(at), 1),
            "position in section": inside / size,
            "subsection": chapters != sections,
        }

    @cached_property
    def form(self) -> Columns:
        texts = self.texts
        lengths = np.array([len(text) for text in texts], int)
        characters = np.array(["".join(texts)]).view("U1")[: lengths.sum()]
        owners = np.repeat(np.arange(len(texts)), lengths)
        kinds = {
            "letters": np.strings.isalpha(characters),
            "digits": np.strings.isdigit(characters),
            "capitals": np.strings.isupper(characters),
        }
        return {
            name: np.bincount(owners, mask, len(texts)) / np.maximum(lengths, 1)
            for name, mask in kinds.items()
        } | {
            "length": np.log1p(self.words),
            "math": np.array([x.has_math for x in self.embedded.document.sentences], bool),
            "question": np.array(["?" in text for text in texts], bool),
            "fragment": np.array([not _WHOLE.fullmatch(text) for text in texts], bool),
            "colon": np.array([":" in text for text in texts], bool),
        }

    @cached_property
    def topic(self) -> Columns:
        vectors, title = self._vectors, self.embedded.title
        figures = self.embedded.figures.reshape(-1, len(title))
        return {
            "central": _standardised(vectors @ self._centre),
            "near title": _standardised(vectors @ title),
            "near figure": (vectors @ figures[:_SAMPLE].T).max(axis=1, initial=0),
            **{f"near {role}": self._echo(role) for role in (Role.ABSTRACT, Role.CONCLUSION)},
        }

    def _echo(self, role: Role) -> Array:
        """How closely another sentence, one with this role, says the same."""
        others = self.roles[role].nonzero()[0][:_SAMPLE]
        similarity = self._vectors @ self._vectors[others].T
        similarity[others, np.arange(len(others))] = 0
        return similarity.max(axis=1, initial=0)


def both_words(ngrams: Ngrams, of_word: Columns) -> Columns:
    """Columns about words, given to each n-gram once for its first and once for its last."""
    sides = {"left": ngrams.left, "right": ngrams.right}
    return {f"{side} {name}": x[at] for name, x in of_word.items() for side, at in sides.items()}


def table(columns: Columns) -> Array:
    return np.array(list(columns.values()), np.float32).T


def _standardised(values: Array) -> Array:
    return (values - values.mean()) / (values.std() + 1e-6) if len(values) else values
