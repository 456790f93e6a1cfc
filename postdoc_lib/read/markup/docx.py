"""Check a Word file's size before anything unpacks it, and take out its pictures."""

import io
import zipfile
import zlib
from pathlib import Path

from lxml import etree

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.markup.folder import Folder
from postdoc_lib.read.markup.pictures import cropped
from postdoc_lib.read.markup.tagged import SAFE_XML

MAX_UNPACKED_BYTES = 1_000_000_000
_MAX_XML_BYTES = 100_000_000
_DAMAGE = (EOFError, NotImplementedError, OSError, RuntimeError, ValueError)
_RELATIONS = "word/_rels/document.xml.rels"
_EMBED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"


def prepared(path: Path, folder: Folder) -> bytes:
    """The file with its pictures emptied, which pandoc would only carry around."""
    try:
        with zipfile.ZipFile(path) as whole:
            _check_size(whole.infolist())
            parts = {name: whole.read(name) for name in whole.namelist()}
        for name in [name for name in parts if "media/" in name]:
            folder.embedded[name.removeprefix("word/")], parts[name] = parts[name], b" "
        _apply_crops(parts, folder)
    except (zipfile.BadZipFile, zlib.error, etree.LxmlError, *_DAMAGE) as error:
        raise PostDocError("the file is damaged, locked or no DOCX; save it again") from error
    with zipfile.ZipFile(
        buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as light:
        for name, content in parts.items():
            light.writestr(name, content)
    return buffer.getvalue()


def _check_size(entries: list[zipfile.ZipInfo]) -> None:
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise PostDocError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6:,} MB")
    if sum(x.file_size for x in entries if x.filename.endswith((".xml", ".rels"))) > _MAX_XML_BYTES:
        raise PostDocError(f"its text unpacks to over the limit of {_MAX_XML_BYTES // 10**6} MB")


def _apply_crops(parts: dict[str, bytes], folder: Folder) -> None:
    """Word keeps the whole of a cropped picture, and what was cut off must not be printed."""
    if b"srcRect " not in parts.get("word/document.xml", b"") or _RELATIONS not in parts:
        return
    body, relations = (etree.XML(parts[x], SAFE_XML) for x in ("word/document.xml", _RELATIONS))
    by_id = {relation.get("Id"): relation for relation in relations}
    for at, cut in enumerate(body.iter("{*}srcRect")):
        blip = cut.getparent().find("{*}blip")
        if cut.attrib and blip is not None and (whole := by_id.get(blip.get(_EMBED))) is not None:
            # The same picture may be used twice, so each use gets a name of its own.
            name, shares = f"media/cropped-{at}.png", [float(cut.get(x, 0)) / 1e5 for x in "ltrb"]
            folder.embedded[name] = cropped(folder.embedded.get(whole.get("Target"), b""), shares)
            parts[f"word/{name}"] = b" "
            etree.SubElement(relations, whole.tag, whole.attrib, Id=f"cropped{at}", Target=name)
            blip.set(_EMBED, f"cropped{at}")
    parts["word/document.xml"], parts[_RELATIONS] = map(etree.tostring, (body, relations))
