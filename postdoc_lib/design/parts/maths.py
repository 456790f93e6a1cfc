"""Inline LaTeX as runs of ordinary text, so that it is measured, wrapped and edited like the rest.

Scripts are raised and lowered, variables are italic, and fractions take a slash.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import Element

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Run

_SCRIPT_SCALE = 0.67
_SPACED = set("=<>≤≥≈≠∼≃≡∝∈∉⊂⊆→←⇒⇔↦≪≫+−±×÷∪∩")
_ACCENTS = {
    "^": "\u0302",
    "¯": "\u0304",
    "―": "\u0304",
    "~": "\u0303",
    "˙": "\u0307",
    "→": "\u20d7",
}
_SCRIPTS = {
    "msub": (-1,),
    "munder": (-1,),
    "msup": (1,),
    "mover": (1,),
    "msubsup": (-1, 1),
    "munderover": (-1, 1),
}


def maths_runs(latex: str, style: Run) -> list[Run]:
    from latex2mathml.converter import convert_to_element  # slow to import, and seldom needed

    try:
        return [run for run in _flatten(convert_to_element(latex), style) if run.text]
    except Exception as error:  # latex2mathml's errors have no common base
        raise PostDocError(
            f"${latex[:60]}$ is not maths that fits in a line ({error or 'incomplete'}): "
            "write \\$ for a dollar sign, or add the formula as a picture"
        ) from error


def _flatten(node: Element, style: Run) -> Iterator[Run]:
    if node.tag in ("mi", "mn", "mo", "mtext"):
        yield _token(node, style)
    elif node.tag == "mspace":
        yield replace(style, text=" ")
    elif node.tag in _SCRIPTS:
        yield from _scripted(node, style)
    elif node.tag == "mfrac" and "linethickness" not in node.attrib:
        yield from (*_grouped(node[0], style), replace(style, text="/"), *_grouped(node[1], style))
    elif node.tag == "msqrt":
        yield from (replace(style, text="√"), *_grouped(node[0], style))
    elif node.tag in ("math", "mrow", "mstyle"):
        yield from _row(list(node), style)
    else:
        raise ValueError("it takes several lines")


def _row(nodes: list[Element], style: Run) -> Iterator[Run]:
    previous = ""
    for node in nodes:
        runs = list(_flatten(node, style))
        text = "".join(run.text for run in runs)
        is_sign = text in "+−±" and (previous in _SPACED or previous in "([,")
        if text in _SPACED and previous and not (is_sign or style.script):
            runs = [replace(style, text=f"\u00a0{text} ")]
        elif (_is_name(previous) and text[:1].isalnum()) or (_is_name(text) and previous.isalnum()):
            runs.insert(0, replace(style, text="\u00a0"))
        elif (
            text == ","
            and previous
            and node.tag == "mo"
            and not (style.script or previous.isdigit())
        ):
            runs = [replace(style, text=", ")]
        yield from runs
        previous = "x" if len(node) else text


def _is_name(text: str) -> bool:
    """Such as "log", which needs a space between it and a variable."""
    return len(text) > 1 and text.isalpha()


def _token(node: Element, style: Run) -> Run:
    text = unescape(node.text or "").replace("⩽", "≤").replace("⩾", "≥")
    if text.startswith("\\"):
        raise ValueError(f"{text} is unknown")
    variable = node.tag == "mi" and re.fullmatch("[A-Za-zα-ωϑϕϵ]", text) is not None
    return replace(style, text=text, italic=variable and "mathvariant" not in node.attrib)


def _scripted(node: Element, style: Run) -> Iterator[Run]:
    base, *scripts = node
    runs, mark = list(_flatten(base, style)), unescape(scripts[0].text or "")
    if node.tag == "mover" and mark in _ACCENTS:
        accented = unicodedata.normalize("NFC", runs[-1].text + _ACCENTS[mark])
        yield from (*runs[:-1], replace(runs[-1], text=accented))
        return
    yield from runs
    for script, side in zip(scripts, _SCRIPTS[node.tag], strict=True):
        if unescape(script.text or "") in ("′", "″"):
            yield _token(script, style)
        elif style.script:  # text has one level of scripts, so the next is spelled out
            yield from (replace(style, text="^" if side > 0 else "_"), *_grouped(script, style))
        else:
            yield from _flatten(script, replace(style, script=side, scale=_SCRIPT_SCALE))
    if base.tag == "mo" and runs[-1].text not in ")]|‖}":  # a sum or an integral
        yield replace(style, text="\u00a0")


def _grouped(node: Element, style: Run) -> list[Run]:
    """In brackets, unless it is one symbol or number."""
    runs = list(_flatten(node, style))
    if sum(run.script == style.script for run in runs) <= 1:
        return runs
    return [replace(style, text="("), *runs, replace(style, text=")")]
