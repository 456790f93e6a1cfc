"""Bahrani and Kan's slide classifier: histograms of oriented gradients and a linear SVM."""

import io
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from skimage.feature import hog
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from postdoc_lib.align.terms import Array
from postdoc_lib.study.alignment.corpus import Pair

CLASSES = ("text", "outline", "drawing", "results")
_SIZE = (480, 352)


class SlideClassifier:
    def __init__(self, pairs: Sequence[Pair], classes: Mapping[str, Sequence[str]]) -> None:
        gradients = np.array([_gradients(slide.image) for pair in pairs for slide in pair.deck])
        # There are fewer slides than features, so every fold can share one matrix of products.
        self._products = gradients @ gradients.T
        self.decks = np.array([pair.name for pair in pairs for _ in pair.deck])
        self.labels = np.array([label for pair in pairs for label in classes[pair.name]])

    def unseen(self, deck: str, also_unseen: Collection[str] = ()) -> NDArray[np.str_]:
        """The classes of one deck's slides, learnt from the other decks."""
        return self._predict(~np.isin(self.decks, [deck, *also_unseen]), self.decks == deck)

    def by_deck(self) -> NDArray[np.str_]:
        return np.concatenate([self.unseen(deck) for deck in dict.fromkeys(self.decks)])

    def by_slide(self, folds: int = 10) -> NDArray[np.str_]:
        """As published: slides of one deck, and so of one template, fall on both sides."""
        predicted = self.labels.copy()
        splitter = StratifiedKFold(folds, shuffle=True, random_state=0)
        for _, fold in splitter.split(self.labels, self.labels):
            test = np.isin(range(len(self.labels)), fold)
            predicted[test] = self._predict(~test, test)
        return predicted

    def _predict(self, train: NDArray[np.bool_], test: NDArray[np.bool_]) -> NDArray[np.str_]:
        model = SVC(kernel="precomputed", class_weight="balanced")
        model.fit(self._products[np.ix_(train, train)], self.labels[train])
        return np.asarray(model.predict(self._products[np.ix_(test, train)]), self.labels.dtype)


def _gradients(jpeg: bytes) -> Array:
    picture = Image.open(io.BytesIO(jpeg)).convert("L").resize(_SIZE)
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(1)), np.float32)
    pixels = (pixels - pixels.mean()) / (pixels.std() + 1e-6)
    histograms: Array = hog(
        pixels, orientations=9, pixels_per_cell=(32, 32), cells_per_block=(2, 2)
    )
    return histograms
