"""The document behind a poster: read and embedded once, and drafted from again and again."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from postdoc_lib.editor.assets import Assets
from postdoc_lib.editor.edits import map_items
from postdoc_lib.editor.state import Item, State, all_items, key_of
from postdoc_lib.embed import embed
from postdoc_lib.errors import blaming
from postdoc_lib.model.document import Box, Figure, Sentence
from postdoc_lib.model.poster import Draft, Picture
from postdoc_lib.model.selection import Selection
from postdoc_lib.pipeline.drafting import NOTHING, draft_poster
from postdoc_lib.pipeline.look import suggested_look
from postdoc_lib.pipeline.reading import read_document
from postdoc_lib.pipeline.summary import selector_named
from postdoc_lib.read.floats.crops import crop_figure, figure_image, page_image
from postdoc_lib.write.merit.statements import source_of

Progress = Callable[[str], None]
"""Is told what is about to take a while."""

_PAGE_SCALE, _FIGURE_PIXELS = 2, 1200
_HIGHLIGHTER, _OUTLINE = "#FFE97F", "#FFB300"


class Paper:
    def __init__(self, path: Path, assets: Assets, progress: Progress) -> None:
        self.path, self._assets, self._progress = path, assets, progress
        progress(f"Reading {path.name}")
        self.document = document = read_document(path)
        progress(f"Embedding {len(document.sentences)} sentences")
        self.embedded = embed(document)
        self.look = suggested_look(self.embedded)
        self._sentence_keys = [key_of(sentence) for sentence in document.sentences]
        self._figures = {figure.label: figure for figure in document.figures if figure.box}
        self.sources: dict[str, Sentence | Figure] = {
            **dict(zip(self._sentence_keys, document.sentences, strict=True)),
            **self._figures,
        }
        """By their keys."""
        self._files: dict[str, str] = {}
        self._drafted = lru_cache(maxsize=16)(self._draft)

    def draft(self, state: State, wanted: Collection[str] = ()) -> Draft:
        """Around the state's pins and exclusions, with the `wanted` keys pinned as well."""
        choices = state.choices
        pins = {key_of(item) for item in all_items(state.poster) if item.pinned}.union(wanted)
        excluded = self._positions(choices.excluded)
        draft = self._drafted(choices.selector, NOTHING, excluded)
        # Only pins that the writer would leave out are forced on it, so that the panels hold still.
        if lacking := pins.intersection(self.sources) - set(map(key_of, all_items(draft.poster))):
            draft = self._drafted(choices.selector, self._positions({*lacking, *wanted}), excluded)

        def finished(item: Item) -> Item:
            file = {"file": self._cropped(item)} if isinstance(item, Picture) else {}
            return item.model_copy(update={"pinned": key_of(item) in wanted, **file})

        return replace(draft, poster=map_items(State(draft.poster, choices), finished).poster)

    def highlighted(self, key: str) -> Image.Image | None:
        """The page that a sentence or figure stands on, its place marked; both, if it runs on."""
        source = self.sources[key]
        if isinstance(source, Figure) and source.artwork:
            return figure_image(self.path, source, _FIGURE_PIXELS)
        boxes = source.boxes if isinstance(source, Sentence) else [source.box] if source.box else []
        pages = [
            self._marked([box for box in boxes if box.page == page], isinstance(source, Sentence))
            for page in sorted({box.page for box in boxes})
        ]
        if not pages:
            return None
        width, height = max(page.width for page in pages), max(page.height for page in pages)
        spread = Image.new("RGB", (width * len(pages), height), "white")
        for at, page in enumerate(pages):
            spread.paste(page, (at * width, 0))
        return spread

    def place_of(self, key: str) -> str:
        """Its page or, where there are none, its section."""
        if self.document.has_pages:
            return f"p. {self.sources[key].page}"
        if key not in self._sentence_keys:
            return key
        return f"§ {source_of(self.document, self._sentence_keys.index(key)).section}"

    def _marked(self, boxes: list[Box], fill: bool) -> Image.Image:
        page = page_image(self.path, boxes[0].page, _PAGE_SCALE).convert("RGB")
        marks = Image.new("RGB", page.size, "white")
        margin = 1 if fill else 5
        for box in boxes:
            corners = box.left - margin, box.top - margin, box.right + margin, box.bottom + margin
            inside, edge = (_HIGHLIGHTER, None) if fill else (None, _OUTLINE)
            ImageDraw.Draw(marks).rectangle([_PAGE_SCALE * x for x in corners], inside, edge, 5)
        return ImageChops.multiply(page, marks)

    def _draft(self, selector: str, pinned: Selection, excluded: Selection) -> Draft:
        self._progress("Choosing sentences and figures")
        select = selector_named(selector)
        with blaming(self.path):
            return draft_poster(self.embedded, select, pinned=pinned, excluded=excluded)

    def _positions(self, keys: Collection[str]) -> Selection:
        keys, figures = set(keys), self.document.figures
        return Selection(
            tuple(at for at, key in enumerate(self._sentence_keys) if key in keys),
            tuple(at for at, figure in enumerate(figures) if figure.box and figure.label in keys),
        )

    def _cropped(self, picture: Picture) -> str:
        if picture.label not in self._files:
            self._progress(f"Cutting out {picture.label}")
            crop = crop_figure(self.path, self._figures[picture.label])
            self._files[picture.label] = self._assets.add(picture.file + crop.suffix, crop.data)
        return self._files[picture.label]
