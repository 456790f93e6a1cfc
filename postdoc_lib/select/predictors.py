"""The trained parts: how likely authors are to reuse each n-gram, sentence and figure."""

from dataclasses import dataclass

import numpy as np

from postdoc_lib.select.arrays import Array, namespace
from postdoc_lib.select.features import Features, both_words, table
from postdoc_lib.select.ngrams import Ngrams, look_up

Network = tuple[Array, ...]
"""A matrix and a bias for each layer, with ReLU between the layers."""

_ROWS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What the training corpus says of its common n-grams. Any other n-gram gets zeros."""

    keys: Array
    priors: Array
    """For each key: how many papers use it, how often references keep it, how it clusters."""

    def of(self, ngrams: Ngrams) -> Array:
        return look_up(ngrams.keys, self.keys, self.priors).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Chances:
    occurrences: Array
    """For the k-th occurrence of each n-gram, the chance that a reference holds it k times."""
    sentences: Array
    figures: Array


@dataclass(frozen=True, eq=False)
class Predictors:
    lexicon: Lexicon
    ngrams: Network
    sentences: Network
    figures: Network

    def __call__(self, features: Features) -> Chances:
        return Chances(
            self._occurrences(features),
            predict(self.sentences, sentence_inputs(features)),
            predict(self.figures, table(features.figures)),
        )

    def _occurrences(self, features: Features) -> Array:
        """The network gives P(k times | k - 1 times), so that the product can only fall with k."""
        ngrams = features.ngrams
        inputs = gram_inputs(features, self.lexicon.of(ngrams))
        steps = np.zeros(len(ngrams.gram))
        for start in range(0, len(steps), _ROWS_AT_ONCE):
            rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(steps)))
            steps[rows] = np.log(predict(self.ngrams, occurrence_inputs(ngrams, inputs, rows)))
        running = steps.cumsum()
        return np.exp(running - (running - steps)[ngrams.starts][ngrams.gram])


def sentence_inputs(features: Features) -> Array:
    ngrams = features.ngrams
    shared = {
        f"pairs in {name}": ngrams.sentence_mean(features.grams[name], ngrams.is_pair)
        for name in ("once", "sections", "title", "headings", "captions", "abstract", "conclusion")
    }
    return table(features.sentences | {str(role): x for role, x in features.roles.items()} | shared)


def gram_inputs(features: Features, priors: Array) -> Array:
    known = {f"prior {at}": column for at, column in enumerate(priors.T)}
    return np.ascontiguousarray(table(features.grams | known | both_words(features.ngrams, known)))


def occurrence_inputs(ngrams: Ngrams, inputs: Array, rows: Array) -> Array:
    repeat = ngrams.repeats[rows]
    return np.column_stack(
        [inputs[ngrams.gram[rows]], table({"k": np.log(repeat), "1": repeat == 1})]
    )


def activations(network: Network, inputs: Array) -> list[Array]:
    """The inputs, each hidden layer's values, and the probabilities."""
    xp, layers = namespace(inputs), [inputs]
    for matrix, bias in zip(network[:-2:2], network[1:-2:2], strict=True):
        layers.append(xp.maximum(layers[-1] @ matrix + bias, 0))
    logits = xp.clip(layers[-1] @ network[-2] + network[-1], -30, 30)
    return [*layers, 1 / (1 + xp.exp(-logits))]


def predict(network: Network, inputs: Array) -> Array:
    return activations(network, inputs)[-1][:, 0]
