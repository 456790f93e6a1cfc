"""Recognise the paper's figures where a slide shows them again."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from postdoc_lib.align.terms import Array
from postdoc_lib.model.alignment import Passage
from postdoc_lib.model.deck import Slide

_SIDE = 32
_INK = 40


def likeness(slides: Sequence[Slide], passages: Sequence[Passage]) -> Array:
    """For each slide and passage, the best correlation of a picture on one with the other's."""
    scores = np.zeros((len(slides), len(passages)))
    shown = [at for at, passage in enumerate(passages) if passage.image]
    figures = np.array([_signature(_grey(passages[at].image)) for at in shown])
    for row, slide in enumerate(slides):
        if shown and slide.image and slide.pictures:
            whole = _grey(slide.image)
            frames = (np.clip(frame, 0, 1) * (whole.size * 2) for frame in slide.pictures)
            crops = (whole.crop((a, b, max(c, a + 1), max(d, b + 1))) for a, b, c, d in frames)
            scores[row, shown] = (np.array([*map(_signature, crops)]) @ figures.T).max(axis=0)
    return scores


def _grey(jpeg: bytes) -> Image.Image:
    return Image.open(io.BytesIO(jpeg)).convert("L")


def _signature(picture: Image.Image) -> Array:
    """Its ink, trimmed and stretched to a square, since presenters crop and stretch freely."""
    pixels = np.asarray(picture, float)
    ink = np.abs(pixels - np.median(pixels[::3, ::3])) if pixels.size else np.zeros((1, 1))
    marks = Image.fromarray(ink.astype(np.uint8))
    trimmed = marks.crop(Image.fromarray(ink > _INK).getbbox())
    small = trimmed.resize((_SIDE, _SIDE), Image.Resampling.BOX)
    # Taking away the broad shape leaves what tells one plot from another.
    fine, broad = (np.asarray(small.filter(ImageFilter.GaussianBlur(r)), float) for r in (0.7, 3))
    detail: Array = (fine - broad).ravel()
    return detail / (float(np.linalg.norm(detail)) + 1e-9)
