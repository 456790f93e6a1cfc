"""The large side of the studio: the poster, or a page of the paper, with messages above it."""

import io
from html import escape

import ipywidgets as widgets

from postdoc_lib.editor.links import download_link
from postdoc_lib.editor.paper import Paper
from postdoc_lib.editor.session import Session
from postdoc_lib.editor.state import all_items
from postdoc_lib.editor.views.controls import button, column, mark, reveal, row, styled, text
from postdoc_lib.model.document import Sentence
from postdoc_lib.model.page import Page
from postdoc_lib.model.poster import Bullet, Picture
from postdoc_lib.model.words import count_words
from postdoc_lib.results import RenderedPoster


class Stage:
    def __init__(self) -> None:
        self._page: Page | None = None
        self.poster = styled(widgets.Image(format="png"), "pd-poster")
        self.source = styled(widgets.Image(format="png"), "pd-page")
        self.quote, self.summary = text("", "pd-quote"), text("", "pd-note")
        self.downloads = text("", "pd-downloads")
        back = button("times", "Back to the poster", "Close")
        back.on_click(lambda _: self.close_source())
        self._canvas = column(self.poster, kind="pd-canvas")
        sheet = column(self.source, kind="pd-canvas")
        self._reader = column(row(self.quote, back), sheet, kind="pd-reader")
        self.widget = column(
            self._canvas, self._reader, row(self.summary, self.downloads), kind="pd-stage"
        )
        self.close_source()

    def show(self, session: Session) -> None:
        if session.page is not self._page:
            self.poster.value = session.preview()
            self._page = session.page
            self.close_source()
        mark(self.poster, "pd-stale", session.problem)
        reveal(self.poster, session.page)
        poster, items = session.state.poster, all_items(session.state.poster)
        counts = {
            "panel": len(poster.panels),
            "word": sum(count_words(item.text) for item in items if isinstance(item, Bullet)),
            "figure": sum(isinstance(item, Picture) for item in items),
            "pin": sum(item.pinned for item in items),
        }
        self.summary.value = " · ".join(f"{n} {x}{'s' * (n != 1)}" for x, n in counts.items())

    def offer(self, made: RenderedPoster) -> None:
        files = {"PDF": made.pdf, "PPTX": made.pptx, "PNG": made.png}
        icon = '<i class="fa fa-download"></i>'
        self.downloads.value = "".join(download_link(files[x], f"{icon} {x}") for x in files)

    def show_source(self, paper: Paper, key: str) -> None:
        source, picture = paper.sources[key], paper.highlighted(key)
        said = source.text if isinstance(source, Sentence) else source.label
        self.quote.value = (
            f"<b>{escape(paper.place_of(key).replace('p. ', 'Page ', 1))}</b> {escape(said)}"
        )
        if picture:
            picture.save(file := io.BytesIO(), "PNG", compress_level=1)
            self.source.value = file.getvalue()
        reveal(self.source, picture)
        reveal(self._reader, True)
        reveal(self._canvas, False)

    def close_source(self) -> None:
        reveal(self._reader, False)
        reveal(self._canvas, True)
