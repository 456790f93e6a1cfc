"""Figures are laid out by the shape of their boxes, and cropped only once chosen."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TypeVar

from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.poster import Draft, Panel, Poster
from postdoc_lib.model.talk import Slide
from postdoc_lib.pipeline.workers import open_in
from postdoc_lib.read.floats.crops import crop_figure

Holder = TypeVar("Holder", Panel, Slide)


def figure_sources(draft: Draft, document: Document) -> dict[str, Figure]:
    """The figure behind each of the draft's files."""
    by_label = {figure.label: figure for figure in document.figures}
    return {picture.file: by_label[picture.label] for picture in draft.figures}


def figure_aspects(sources: Mapping[str, Figure]) -> dict[str, float]:
    return {name: figure.size[0] / figure.size[1] for name, figure in sources.items()}


def with_figure_files(
    poster: Poster, paper: Path, sources: Mapping[str, Figure], folder: Path, helper: Executor
) -> Poster:
    panels = with_crops(poster.panels, paper, sources, folder, helper)
    return poster.model_copy(update={"panels": panels})


def with_crops(
    holders: Sequence[Holder],
    paper: Path,
    sources: Mapping[str, Figure],
    folder: Path,
    helper: Executor,
) -> tuple[Holder, ...]:
    """Crop their figures into `folder`, and give the figures' names the right suffixes."""
    names = [picture.file for holder in holders for picture in holder.figures]
    elsewhere = {name: open_in(helper, crop_figure, paper, sources[name]) for name in names[::2]}
    crops = {name: crop_figure(paper, sources[name]) for name in names[1::2]}
    crops |= {name: future.result() for name, future in elsewhere.items()}
    for name, crop in crops.items():
        (folder / (name + crop.suffix)).write_bytes(crop.data)
    renamed = []
    for holder in holders:
        pictures = (
            one.model_copy(update={"file": one.file + crops[one.file].suffix})
            for one in holder.figures
        )
        renamed.append(holder.model_copy(update={"figures": tuple(pictures)}))
    return tuple(renamed)
