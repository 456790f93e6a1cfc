"""Turn pandoc's inline elements into plain text, or into the runs of a table cell."""

import re
from collections.abc import Iterator
from typing import Any

from postdoc_lib.read.body.text import PLAIN_SUPERSCRIPTS, is_note_mark, written
from postdoc_lib.read.markup import pandoc
from postdoc_lib.read.markup.items import MATH, NUMBER_ONLY, REFERENCE
from postdoc_lib.read.markup.pandoc import Tree
from postdoc_lib.read.pages.characters import narrow

_STYLED = ("Emph", "Strong", "Underline", "SmallCaps")
_CROSS_REFERENCE = re.compile(r"(?i)(fig|tbl|tab|eq|sec)[:-]")
_READS_AS_TEXT = re.compile(r"[\d\s.,%±×·<>≤≥≈∼~+−–\-/()°⁰¹²³⁴-⁹⁻]*(µ?[a-zA-Z]{2,3})?")
_LATEX_ONLY = re.compile(r"\\(label|tag\*?)\{[^{}]*\}|\\(nonumber|notag)\b")
# Typst maths can run code after "#". These are the forms in which pandoc writes spacing and size.
_HARMLESS_CODE = re.compile(
    r"\\\\|\\#|#none\b|#h\(-?[\d.]+em\)|#scale\(x: \d+%, y: \d+%\)(?=\[\\?.\])"
)


class Inlines:
    def __init__(self, tree: Tree) -> None:
        found = {node["c"][1]: node for node in descendants(tree, "Math")}
        formulas = [
            {"t": "Math", "c": [node["c"][0], _LATEX_ONLY.sub("", tex)]}
            for tex, node in found.items()
        ]
        inline = [node | {"c": [{"t": "InlineMath"}, node["c"][1]]} for node in formulas]
        self._plain = dict(zip(found, pandoc.convert_maths(inline, tree, "plain"), strict=False))
        self._typst = dict(zip(found, pandoc.convert_maths(formulas, tree, "typst"), strict=False))
        self._cited: dict[str, int] = {}

    def text(self, nodes: list[Tree], line_break: str = " ") -> str:
        text = ""
        for node in nodes:
            text += line_break if node["t"] == "LineBreak" else self._one(node, text, line_break)
        return narrow(re.sub("[\u00a0\u2000-\u200a\u202f]", " ", text))

    def runs(self, nodes: list[Tree], style: str = "") -> Iterator[list[str]]:
        for node in nodes:
            kind, content = node["t"], node.get("c", [])
            if kind == "Math" and (formula := self.formula(content[1])):
                yield [formula, "math"]
            elif kind in ("Strong", "Superscript", "Subscript"):
                yield from self.runs(content, kind)
            elif kind in ("Emph", "Span", "Link") and style != "Superscript":
                yield from self.runs(content if kind == "Emph" else content[1], style)
            elif kind != "Cite" or not _is_key(content[1]):
                yield [re.sub("[\ue000-\ue003]", "", self.text([node])), style]

    def formula(self, tex: str) -> str:
        """As Typst maths, or nothing where it cannot be converted."""
        converted = self._typst.get(tex, "")
        is_maths = converted.startswith("$") and converted.endswith("$")
        return converted[1:-1] if is_maths and "#" not in _HARMLESS_CODE.sub("", converted) else ""

    def _one(self, node: Tree, before: str, line_break: str) -> str:
        kind, content = node["t"], node.get("c", [])
        if kind in ("Str", "Code"):
            return str(content if kind == "Str" else content[1])
        if kind in _STYLED or kind == "Span":
            return self.text(content[1] if kind == "Span" else content, line_break)
        if kind in ("Superscript", "Subscript"):
            return _script(kind, self.text(content).strip(), before[-20:], line_break)
        if kind == "Quoted":
            return ("“{}”" if content[0]["t"] == "DoubleQuote" else "‘{}’").format(
                self.text(content[1])
            )
        if kind == "RawInline":
            return line_break if re.match(r"<br\b", content[1]) else ""
        special = {"Math": self._math, "Link": self._link, "Cite": self._cite}.get(kind)
        return special(content) if special else " " * (kind in ("Space", "SoftBreak"))

    def _math(self, content: Any) -> str:
        text = re.sub(r"(?<=[_^])\((\w+)\)", r"\1", self._plain.get(content[1], content[1]))
        text = re.sub(r"(?<=\d)\W?\s*(?=[%×]$)", "", " ".join(text.split()))
        return text if _READS_AS_TEXT.fullmatch(text) else MATH + text

    def _link(self, content: Any) -> str:
        (_, _, pairs), words, _ = content
        target, kind = (dict(pairs).get(key, "") for key in ("reference", "reference-type"))
        shown = REFERENCE.format(
            NUMBER_ONLY * ("label" not in kind.lower()) + target, self.text(words)
        )
        return ("({})" if kind == "eqref" else "{}").format(shown) if target else self.text(words)

    def _cite(self, content: Any) -> str:
        keys = [citation["citationId"] for citation in content[0]]
        if not _is_key(content[1]):
            return self.text(content[1])
        if all(map(_CROSS_REFERENCE.match, keys)):
            return ", ".join(REFERENCE.format(key, f"[{key}]") for key in keys)
        numbers = (self._cited.setdefault(key, len(self._cited) + 1) for key in keys)
        return f"[{', '.join(map(str, numbers))}]"


def descendants(node: Any, *kinds: str) -> Iterator[Tree]:
    """The outermost elements of these kinds, in order, leaving out footnotes."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += reversed(node)
        elif isinstance(node, dict) and node.get("t") in kinds:
            yield node
        elif isinstance(node, dict) and node.get("t") != "Note":
            waiting += reversed(node.values())


def _is_key(words: list[Tree]) -> bool:
    """The citation is still a key, and not yet what a reader would see."""
    return not words or any(x["t"] == "RawInline" or "@" in str(x.get("c")) for x in words)


def _script(kind: str, text: str, before: str, line_break: str) -> str:
    if not text or text in PLAIN_SUPERSCRIPTS:
        return PLAIN_SUPERSCRIPTS.get(text, "")
    if kind == "Superscript" and line_break != " ":
        return "\t"  # In a byline, every raised mark parts two entries.
    if kind == "Superscript" and is_note_mark(text, before or " "):
        return ""
    shown = written("^" if kind == "Superscript" else "_", text)
    return MATH + shown if shown[0] in "^_" else shown
