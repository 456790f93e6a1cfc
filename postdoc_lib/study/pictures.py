"""The pixels of a pair's figures, and whether a poster shows them."""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.floats.crops import page_image
from postdoc_lib.read.opening import open_pdf
from postdoc_lib.study.corpora.pair import Pair

_SCALE = 2.5
_POSTER_PIXELS = 2400
_RATIO = 0.7
_TOLERANCE_PIXELS = 4.0


def figure_images(pair: Pair) -> dict[int, Image.Image]:
    """By position, for each figure or table that has a picture file or a place in a PDF."""
    if pair.pdf is None:
        return {at: _opened(path) for at, path in enumerate(pair.images)}
    page = lru_cache(1)(partial(page_image, pair.pdf, scale=_SCALE))
    boxes = {at: pair.document.figures[at].box for at in pair.candidates}
    return {
        at: page(box.page)
        .crop((box.left * _SCALE, box.top * _SCALE, box.right * _SCALE, box.bottom * _SCALE))
        .convert("RGB")
        for at, box in boxes.items()
        if box
    }


def poster_image(path: Path) -> Image.Image:
    """A poster's pages side by side, at one resolution whatever size they declare."""
    with closing(open_pdf(path)) as pdf:
        scales = [_POSTER_PIXELS / max(page.get_size()) for page in pdf]
    pages = [page_image(path, number, scale) for number, scale in enumerate(scales, 1)]
    size = sum(page.width for page in pages), max(page.height for page in pages)
    sheet, left = Image.new("RGB", size, "white"), 0
    for page in pages:
        sheet.paste(page, (left, 0))
        left += page.width
    return sheet


def matched_points(figures: Sequence[Image.Image], poster: Image.Image) -> list[int]:
    """For each figure, how many of its SIFT key points land on the poster under one affine map.

    Tens mean that the figure or one of its panels is there. Tables that were set again, and plots
    that share their axes with another, still need a look.
    """
    places, descriptors = _key_points(poster)
    counts = []
    for figure in figures:
        points, own = _key_points(figure)
        nearest = (
            cv2.BFMatcher().knnMatch(own, descriptors, 2) if len(points) and len(places) > 1 else []
        )
        # Each point of the poster counts once, or a map that squashes the figure would fit best.
        source_of = {
            best.trainIdx: best.queryIdx
            for best, second in nearest
            if best.distance < _RATIO * second.distance
        }
        counts.append(_agreeing(points[list(source_of.values())], places[list(source_of)]))
    return counts


def _agreeing(sources: NDArray[np.float32], targets: NDArray[np.float32]) -> int:
    if len(sources) < 4:
        return 0
    inliers = cv2.estimateAffine2D(sources, targets, ransacReprojThreshold=_TOLERANCE_PIXELS)[1]
    return int(inliers.sum())


def _key_points(image: Image.Image) -> tuple[NDArray[np.float32], Any]:
    points, descriptors = cv2.SIFT.create().detectAndCompute(np.asarray(image.convert("L")), None)
    return np.array([point.pt for point in points], np.float32).reshape(-1, 2), descriptors


def _opened(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            return image.convert("RGB")
    except OSError as error:
        raise PostDocError(f"{path}: not a readable picture") from error
