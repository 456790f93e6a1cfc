"""Read documents without pages: DOCX, Markdown, HTML, LaTeX, JATS and plain text."""

import unicodedata
from pathlib import Path

from postdoc_lib.errors import PostDocError, blaming, require
from postdoc_lib.model.document import Document
from postdoc_lib.read.kinds import kind_of
from postdoc_lib.read.markup import docx, latex, pandoc, plain, tagged
from postdoc_lib.read.markup.assembly import assemble
from postdoc_lib.read.markup.folder import Folder
from postdoc_lib.read.markup.items import Meta
from postdoc_lib.read.markup.tree import Walk
from postdoc_lib.read.opening import check_file

_MARKDOWN = "markdown-blank_before_header+lists_without_preceding_blankline"
_PREPARE = {"latex": latex.flattened, "html": tagged.html, "jats": tagged.jats}


def read_markup(path: Path) -> Document:
    check_file(path)
    kind, folder = kind_of(path) or "", Folder(path.parent)
    with blaming(path):
        require("charset_normalizer", "formats", f"reading a {path.suffix} file")
        if kind == "text":
            items, meta = plain.items(_composed(folder.text(path))), Meta()
        else:
            if kind == "docx":
                source = docx.prepared(path, folder)
            else:
                text = folder.text(path)
                text = _PREPARE[kind](text, folder) if kind in _PREPARE else text
                source = _composed(text).encode()
            tree = pandoc.parse(source, _MARKDOWN if kind == "markdown" else kind)
            items, meta = Walk(tree, is_latex=kind == "latex").read()
        document = assemble(items, meta, folder, path.stem)
        if not document.sentences:
            raise PostDocError("the document has no readable text")
    return document


def _composed(text: str) -> str:
    """macOS saves "é" as two characters, and pasted text has no-break spaces after its "#"."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")
