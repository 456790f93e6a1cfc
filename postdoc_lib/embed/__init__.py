"""Give every sentence and figure of a document a vector."""

from collections.abc import Callable, Sequence

from postdoc_lib.embed import minilm, multilingual
from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.selection import Embedded, Vectors

Encoder = Callable[[Sequence[str]], Vectors]

_CITING_SENTENCES = 2
_INNER_WORDS = 20


def encoder_for(language: str) -> Encoder:
    """Vectors can be compared only with others from the same encoder."""
    return minilm.encode if language == "en" else multilingual.encode


def embed(document: Document, encoder: Encoder | None = None) -> Embedded:
    encoder = encoder or encoder_for(document.language)
    sentences = [sentence.text for sentence in document.sentences]
    figures = [describe(figure, document) for figure in document.figures]
    vectors = encoder([document.title, *sentences, *figures])
    first_figure = 1 + len(sentences)
    return Embedded(document, vectors[0], vectors[1:first_figure], vectors[first_figure:])


def describe(figure: Figure, document: Document) -> str:
    """A figure in words, because image encoders make little of diagrams and tables."""
    citing = (document.sentences[at].text for at in figure.cited_by[:_CITING_SENTENCES])
    return " ".join([figure.caption, *citing, *figure.inner_text.split()[:_INNER_WORDS]])
