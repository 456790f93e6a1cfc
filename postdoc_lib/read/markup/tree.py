"""Walk pandoc's tree into a flat run of items."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from postdoc_lib.read.floats.captions import LABEL
from postdoc_lib.read.markup.inlines import Inlines, descendants
from postdoc_lib.read.markup.items import MATH, Cell, Floating, Heading, Item, Meta, Paragraph
from postdoc_lib.read.markup.pandoc import Tree

_SKIPPED = re.compile(
    r"thebibliography|references|refs|footnotes|ltx_bibliography|proof|fn-group|cell-code|toc"
)
_IMAGE_TAG = re.compile(r"""<img\b[^<>]*?\bsrc=["']([^"']+)""")
_NUMBERED_EQUATION = re.compile(r"\\begin\{(equation|align|gather|multline|eqnarray)\}")
_ICON_WORDS = 4


class Walk:
    def __init__(self, tree: Tree, is_latex: bool) -> None:
        self._tree, self._inlines, self._is_latex = tree, Inlines(tree), is_latex
        self._counters = [0] * 10

    def read(self) -> tuple[list[Item], Meta]:
        meta = self._tree["meta"]
        abstract = meta.pop("abstract", {"t": "MetaBlocks", "c": []})
        if abstract["t"] == "MetaInlines":
            abstract["c"] = [{"t": "Para", "c": abstract["c"]}]
        summary = [x for x in self._blocks(abstract["c"]) if not isinstance(x, Heading)]
        opening: list[Item] = [Heading(0, "Abstract"), *summary, Heading(0, "")] if summary else []
        fields: Meta = {}
        for key, value in meta.items():
            for name, text in self._fields(key, value):
                fields.setdefault(name.lower(), []).append(text)
        return [*opening, *self._blocks(self._tree["blocks"])], fields

    def _fields(self, key: str, value: Tree) -> Iterator[tuple[str, str]]:
        kind, content = value["t"], value["c"]
        if kind == "MetaList":
            yield from (field for one in content for field in self._fields(key, one))
        elif kind == "MetaMap":
            for inner, one in content.items():
                yield from self._fields(key if inner == "name" else inner, one)
        elif kind == "MetaString":
            yield key, content
        elif kind != "MetaBool":
            paragraphs = [value] if kind == "MetaInlines" else descendants(content, "Para", "Plain")
            line_break = " " if "title" in key else "\n"
            yield key, "\n".join(self._inlines.text(one["c"], line_break) for one in paragraphs)

    def _blocks(self, blocks: Any) -> Iterator[Item]:
        kinds = "Para", "Plain", "Header", "Figure", "Table", "Div", "RawBlock", "LineBlock"
        for block in descendants(blocks, *kinds):
            kind, content = block["t"], block["c"]
            if kind in ("Para", "Plain"):
                yield from self._paragraph(content)
            elif kind == "LineBlock":
                yield from (item for line in content for item in self._paragraph(line))
            elif kind == "Header":
                yield self._heading(*content)
            elif kind == "Div":
                yield from self._division(*content)
            elif kind == "Table":
                yield from self._table(*content)
            elif kind == "Figure":
                yield self._figure(*content)
            elif pictures := _pictures(block):
                yield Floating("figure", pictures=pictures)

    def _heading(self, level: int, attributes: Any, words: list[Tree]) -> Heading:
        heading = Heading(level, self._inlines.text(words).strip())
        if self._is_latex and "unnumbered" not in attributes[1] and level < 4:
            self._counters[level - 1 :] = [self._counters[level - 1] + 1, *[0] * 9]
            heading.number = ".".join(map(str, self._counters[:level])).removeprefix("0.")
        return heading

    def _paragraph(self, nodes: list[Tree]) -> Iterator[Item]:
        text, equations = "", []
        for displayed, same in groupby(nodes, _is_displayed):
            if not displayed:
                text += self._inlines.text(list(same))
                continue
            text = text.rstrip() + MATH + " "
            formulas = (node["c"][1] for node in same)
            equations += [(len(text), self._equation(tex)) for tex in formulas]
        pictures = _pictures(nodes)
        described = [(x, self._inlines.text(x["c"][1])) for x in descendants(nodes, "Image")]
        if described and all(LABEL.match(words) for _, words in described):
            yield from (Floating("figure", words, pictures=_pictures(x)) for x, words in described)
        elif pictures and (len(text.split()) < _ICON_WORDS or nodes[0]["t"] == "Image"):
            yield Floating("figure", pictures=pictures)
        start, inked = 0, [node for node in nodes if node["t"] not in ("Space", "Span")]
        for end, equation in [*equations, (len(text), None)]:
            if words := text[start:end].strip():
                yield Paragraph(words, bool(inked) and all(x["t"] == "Strong" for x in inked))
            if equation:
                yield equation
            start = end

    def _equation(self, tex: str) -> Floating | None:
        if self._is_latex and not _NUMBERED_EQUATION.search(tex):
            return None
        formula, names = self._inlines.formula(tex), re.findall(r"\\label\{([^{}]+)\}", tex)
        rows: list[list[Cell]] = [[{"runs": [[f"display({formula})", "math"]]}]] if formula else []
        return Floating("equation", names=names, rows=rows, inner_text=tex.strip())

    def _division(self, attributes: Any, blocks: list[Tree]) -> Iterator[Item]:
        name, classes, _ = attributes
        if any(map(_SKIPPED.fullmatch, [name.lower(), *classes])):
            return
        items = list(self._blocks(blocks))
        floats = [item for item in items if isinstance(item, Floating)]
        if "table-wrap" in classes or (floats and re.match("(fig|tbl)-", name)):
            caption = " ".join(item.text for item in items if isinstance(item, Paragraph))
            whole = floats[0] if floats else Floating("table")
            whole.kind = "figure" if name.startswith("fig") else "table"
            whole.pictures = [picture for one in floats for picture in one.pictures]
            whole.caption, items, floats = whole.caption or caption, [whole], [whole]
        elif "abstract" in classes and not any(isinstance(item, Heading) for item in items):
            items = [Heading(0, "Abstract"), *(x for x in items if x != Paragraph("Abstract"))]
        if len(floats) == 1:
            floats[0].names.append(name)
        yield from items

    def _figure(self, attributes: Any, caption: Any, blocks: list[Tree]) -> Floating:
        inner = [item for item in self._blocks(blocks) if isinstance(item, Floating)]
        figure = next((one for one in inner if one.kind == "table"), Floating("figure"))
        figure.caption = self._caption(caption) or figure.caption
        figure.pictures = _pictures(blocks)
        figure.names += [attributes[0], *(name for one in inner for name in one.names)]
        return figure

    def _table(self, attributes: Any, caption: Any, *parts: Any) -> Iterator[Item]:
        _, head, bodies, foot = parts
        heads = head[1] + [row for body in bodies[:1] for row in body[2]]
        rows = [row for _, row in [*heads, *(row for body in bodies for row in body[3]), *foot[1]]]
        text = self._caption(caption)
        if len(rows) < 2 or max(map(len, rows)) < 2 or (not text and _pictures(rows)):
            yield from self._blocks(rows)  # a frame, or a way to set pictures side by side
            return
        headed = len(heads) or max(cell[2] for cell in rows[0] or [[0, 0, 1]])
        cells = [[self._cell(one, at < headed) for one in row] for at, row in enumerate(rows)]
        names = [attributes[0], *re.findall(r"\{#([^\s{}]+)", text)]
        words = " ".join(self._words(cell[4]) for row in rows for cell in row)
        yield Floating("table", re.sub(r"\{#[^{}]*\}", "", text), names, [], cells, words)

    def _cell(self, cell: Any, is_head: bool) -> Cell:
        _, _, down, across, blocks = cell
        lines = [line["c"] for line in descendants(blocks, "Para", "Plain")]
        nodes = [node for line in lines for node in (*line, {"t": "Space"})][:-1]
        runs = list(self._inlines.runs(nodes))
        return {"runs": runs, "down": max(down, 1), "across": max(across, 1), "head": is_head}

    def _caption(self, caption: Any) -> str:
        return self._words(caption[1])

    def _words(self, blocks: list[Tree]) -> str:
        lines = descendants(blocks, "Para", "Plain", "Header")
        return " ".join(
            self._inlines.text(x["c"][2] if x["t"] == "Header" else x["c"]) for x in lines
        )


def _is_displayed(node: Tree) -> bool:
    return bool(node["t"] == "Math" and node["c"][0]["t"] == "DisplayMath")


def _pictures(nodes: Any) -> list[str]:
    found = []
    for node in descendants(nodes, "Image", "RawInline", "RawBlock"):
        content = node["c"]
        found += [content[2][0]] if node["t"] == "Image" else _IMAGE_TAG.findall(content[1])
    return found
