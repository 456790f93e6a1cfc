"""The few words that PostDoc adds to a document's own, in its language."""

import re
from collections.abc import Iterable

from postdoc_lib.model.poster import Picture, Source
from postdoc_lib.model.words import count_words

LANGUAGES = ("en", "de", "es", "zh")
"""Those with their own headings and rules for writing. Any other gets the English words."""

_ROWS = (
    ("Overview", "Überblick", "Panorama", "概述"),
    ("Key Points", "Kernpunkte", "Puntos clave", "要点"),
    ("In Detail", "Im Detail", "En detalle", "详细内容"),
    ("Further Points", "Weitere Punkte", "Otros puntos", "其他要点"),
    ("Motivation", "Motivation", "Motivación", "研究背景"),
    ("The Problem", "Das Problem", "El problema", "研究问题"),
    ("Background", "Hintergrund", "Antecedentes", "相关工作"),
    ("Introduction", "Einleitung", "Introducción", "引言"),
    ("Approach", "Ansatz", "Enfoque", "研究思路"),
    ("How It Works", "Funktionsweise", "Cómo funciona", "基本原理"),
    ("Method", "Methode", "Método", "方法"),
    ("Method in Detail", "Methode im Detail", "El método en detalle", "方法细节"),
    ("Study Design", "Studiendesign", "Diseño del estudio", "研究设计"),
    ("Experimental Setup", "Versuchsaufbau", "Diseño experimental", "实验设置"),
    ("Procedure", "Vorgehen", "Procedimiento", "研究过程"),
    ("Key Results", "Ergebnisse", "Resultados principales", "主要结果"),
    ("Main findings", "Wichtigste Ergebnisse", "Hallazgos principales", "主要发现"),
    ("Further Results", "Weitere Ergebnisse", "Otros resultados", "其他结果"),
    ("Discussion", "Diskussion", "Discusión", "讨论"),
    ("Conclusions", "Fazit", "Conclusiones", "结论"),
    ("Outlook", "Ausblick", "Perspectivas", "展望"),
    ("Outline", "Gliederung", "Contenido", "提纲"),
    ("Paper", "Quelle", "Fuente", "原文"),
    ("Figure", "Abbildung", "Figura", "图"),
    ("Table", "Tabelle", "Tabla", "表"),
    ("Equation", "Gleichung", "Ecuación", "式"),
    ("p. {}", "S. {}", "p. {}", "第{}页"),
    ("pp. {}", "S. {}", "pp. {}", "第{}页"),
)
_WORDS = {row[0]: dict(zip(LANGUAGES, row, strict=True)) for row in _ROWS}
_SECTION_WORDS = 2


def say(english: str, language: str) -> str:
    return _WORDS.get(english, {}).get(language, english)


def whereabouts(sources: Iterable[Source | Picture | None], language: str = "en") -> str:
    """Their pages, or their sections in a document that has no pages."""
    found = [one for one in sources if one and one.page]
    sections = [_brief(one.section) for one in found if isinstance(one, Source) and one.section]
    if sections:
        return "§ " + ", ".join(dict.fromkeys(sections))
    pages = ", ".join(map(str, sorted({one.page or 0 for one in found})))
    return pages and say("pp. {}" if "," in pages else "p. {}", language).format(pages)


def label_of(picture: Picture, language: str) -> str:
    """Without the "(2)" that only tells it from another of the same name."""
    kind, space, number = re.sub(r" \(\d+\)$", "", picture.label).partition(" ")
    return say(kind, language) + space + number


def _brief(section: str) -> str:
    """Its number, or else how its heading begins."""
    words = section.split() or [""]
    if re.fullmatch(r"[\d.]+", words[0]):
        return words[0]
    start = " ".join(words[:_SECTION_WORDS])[: 24 if count_words(words[0]) == 1 else 6]
    return start if start == section else start.rstrip(" ,:") + "…"
