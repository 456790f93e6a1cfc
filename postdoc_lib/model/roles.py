"""The part a section plays in a paper's story, as its heading tells it."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol


class Role(StrEnum):
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    RELATED_WORK = "related work"
    METHOD = "method"
    SETUP = "setup"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    BACK_MATTER = "back matter"


class Headed(Protocol):
    @property
    def heading(self) -> str: ...
    @property
    def number(self) -> str: ...
    @property
    def level(self) -> int: ...


# The first match wins, so "Results and discussion" is results.
_ENGLISH = {
    Role.ABSTRACT: r"^(abstract|executive summary|author summary)$",
    Role.BACK_MATTER: (
        r"acknowledge?ment|^references?$|bibliograph|^literature cited|^appendi|^supplement"
        r"|^supporting information|^funding|(competing|conflicts? of|declarations? of) interest"
        r"|^authors?.{0,2} (contribution|information|detail)|^credit author|^declarations?$"
        r"|^disclosures?\b|^ethic(s|al) (statement|approval|consideration|declaration)|^ethics$"
        r"|(data|code|software) availability|^grant information|^availability of"
        r"|^abbreviations|^consent\b|^key ?words"
        r"|^(broader )?impacts? statement|^broader impact|checklist|^publisher.s note|^proofs? of"
        r"|^reproducibility statement|^additional information|^notes$|^(table of )?contents$"
        r"|^(list|table|index) of (fig|tab|illus|algo|listing|symbol|abbrev|acronym|publication)"
        r"|^(statutory |author.s )?declaration( of (auth|orig|acad)|$)|^affidavit$|^dedication$"
        r"|^statement of (authorship|originality)|^(preface|foreword|colophon|disclaimer)$"
        r"|^curriculum vitae?$|^(about the authors?|biograph(y|ies|ical sketch))$|^annex(es)?\b"
        r"|^(revision|version|document) history$|^(copyright|legal) notices?$|^works cited$"
        r"|(documentation|public) licen[cs]e|^(subject|author) index$|^glossary( of|$)"
        r"|^(figures?|tables?)( and (figures|tables))?( legends?| captions?)?$|^legends?$"
    ),
    Role.INTRODUCTION: r"^introduction|^motivation|^background and motivation",
    Role.RELATED_WORK: (
        r"\b(related|previous|prior|earlier|existing) (work|research|stud|literature|approach)"
        r"|literature review|^state.of.the.art|^background$|^preliminar(y|ies)$"
    ),
    Role.CONCLUSION: r"\bconclu|^summary( and|$)|\bfuture (work|direction|research)|^outlook",
    Role.SETUP: (
        r"\bset-? ?ups?\b|^implementation details|^data ?sets?\b|^data$|^participants|^baselines?$"
        r"|^(experiment(al|s)?|evaluation) (setting|design|detail|protocol|procedure|metric|method)"
    ),
    Role.RESULTS: (
        r"\b(results?|experiments?|evaluations?|findings|ablations?|empirical)\b"
        r"|^(experimental|performance|simulation|numerical) (stud|analys|comparison|validation)"
        r"|(^|and |& )(performance|validation|simulations|benchmarks)$|^experimentation$"
    ),
    Role.DISCUSSION: r"\bdiscussions?\b|\blimitations?\b",
}
# The other languages are matched without their accents.
_GERMAN = {
    Role.ABSTRACT: r"^(kurz(zusammen)?fassung|kurzbeschreibung|abstrakt|management summary)$",
    Role.BACK_MATTER: (
        r"^(inhalts|abbildungs|tabellen|abkurzungs|literatur|quellen|symbol|formel|stichwort|sach"
        r"|algorithmen|anlagen|anhangs|quellcode|listing)\w*-?( und \w+)?(verzeichnis|register)"
        r"|^(inhalt|literatur|quellen|referenzen|bibliografie|danksagung(en)?|dank|widmung|vorwort"
        r"|glossar|abkurzungen|lebenslauf|impressum|sperrvermerk|forderung|anmerkungen)$"
        r"|^anhange?\b|^anlagen?( \w)?$|^(eidesstattliche|ehrenwortliche)|^erklarung (zur|uber)"
        r"|(plagiats|standigkeits|einverstandnis)erklarung|^interessens?konflikt"
        r"|^schlussel(worter|worte|begriffe)$|^schlagworter?$|^inhalt der (cd|dvd)"
    ),
    Role.INTRODUCTION: (
        r"^(einleitung|einfuhrung|problemstellung|zielsetzung|fragestellung|aufgabenstellung)"
        r"|^ziele? (der|dieser) (arbeit|studie)|^ausgangs(lage|situation)"
    ),
    Role.RELATED_WORK: (
        r"^verwandte |^(aktueller )?stand der (technik|forschung|wissenschaft)|forschungsstand"
        r"|^(theoretischer? |technischer? )?(grundlagen|hintergrund)$|^begriffe$"
        r"|^literatur(uber|recherche)"
    ),
    Role.CONCLUSION: (
        r"\b(fazit|ausblick|resumee)\b|^schluss(folger|betracht|bemerk|wort|$)"
        r"|^zusammenfassung( und|$)|^(handlungs)?empfehlungen$"
    ),
    Role.SETUP: r"^(versuchs|test|mess)(aufbau|umgebung|plan)|\bdatensatze?$|^stichprobe|^daten$",
    Role.RESULTS: r"ergebniss?e?\b|\b(experimente|evaluierung|auswertung|resultate|messungen)\b",
    Role.DISCUSSION: r"\b(diskussion|limitationen)\b|^(grenzen|einschrankungen)( der (arb|stu)|$)",
}
# With the few words in which French, Italian and Portuguese differ from it.
_SPANISH = {
    Role.ABSTRACT: r"^(resumen ejecutivo|resumo|resume|riassunto)$",
    Role.BACK_MATTER: (
        r"^(agradecim|remerciement|ringraziament|referencias|bibliografia|apendices?\b|anexos?\b)"
        r"|^(indice|lista|listado|tabla|table)s? des? (contenido|figura|tabla|cuadro|grafico|anexo"
        r"|ilustracion|abreviatura|acronimo|sigla|simbolo|matiere|materia)|^palabras? claves?"
        r"|^(indice (general|analitico|alfabetico)|contenidos?|sumario|dedicatoria|prologo|prefacio"
        r"|creditos|autores|financia(cion|miento)|abreviaturas|siglas.*|acronimos|notas)$|^glosario"
        r"|^declaracion (de (aut|orig)|jurada)|conflictos? de interes"
        r"|^contribucion\w* de (los )?aut"
        r"|^(literatura citada|fuentes consultadas|reproducibilidad)$|^disponibilidad de (los )?dat"
        r"|^(control|historial) de (cambios|versiones)|^consideraciones eticas"
    ),
    Role.INTRODUCTION: (
        r"^(introdu(c?cion|cao|zione)|motivacion|justificacion|planteamiento del problema)"
        r"|^(presentacion|objetivos?( general(es)?| especificos)?)$"
    ),
    Role.RELATED_WORK: (
        r"^(trabajos?|estudios?) (relacionado|previo)|^estado del? (arte|la cuestion|la tecnica)"
        r"|^antecedentes|^(marco|fundamentos?|bases?) (teoric|conceptual|referencial)"
        r"|^revision (de (la )?literatura|bibliografica)"
    ),
    Role.CONCLUSION: (
        r"\b(trabajos?|lineas?) futur|^(consideraciones|reflexiones|comentarios) finales"
        r"|^recomendaciones$|^resumen( y|$)"
    ),
    Role.SETUP: (
        r"^(diseno|configuracion|montaje) experimental|^conjuntos? de datos|^datos( y|$)"
        r"|^(poblacion y )?muestra$"
    ),
    Role.RESULTS: r"\b(resultados?|resultats|risultati|experimentos|hallazgos)\b|^evaluacion$",
    Role.DISCUSSION: r"\b(discusion(es)?|discussao|discussione|limitaciones)\b",
}
_CHINESE = {
    Role.ABSTRACT: "^(中文|英文|内容)?(摘要|提要)$",
    Role.BACK_MATTER: (
        "^(参考|參考)(文献|文獻|资料)|^(致谢|致謝|誌謝|鸣谢|后记|目次|索引|术语表|序|序言|注释)$"
        "|(目录|目錄|对照表|[图表]索引|[图表]清单)$|^(附录|附錄|关键[词字]|關鍵[詞字]"
        "|基金项目|缩略)"
        "|(原创|独创|授权|版权|免责|冲突).*(声明|说明|书)$|^声明$|^(作者|个人)(简介|简历|贡献)"
        "|^(攻读|在学|在读).*期间|^符号(说明|表)|^修订(记录|历史)"
    ),
    Role.INTRODUCTION: (
        "^(引言|前言|绪论|緒論|绪言|导论|导言|引论|概述|简介)$|^(研究|选题)(背景|目的|意义)"
    ),
    Role.RELATED_WORK: (
        "(相关|相關)(工作|研究|技术|理论)|文献(综述|回顾)|文獻|研究现状|^(背景|预备)知识"
    ),
    Role.CONCLUSION: "结论|結論|结语|結語|结束语|^(全文|工作)?(总结|總結)|小结$|展望|未来工作",
    Role.SETUP: (
        "[实试]验(设置|设计|环境|数据|配置|方法|材料|部分|准备)$|数据集|数据来源|评[价估]指标"
    ),
    Role.RESULTS: "结果|結果|实验|實驗|实证|性能(评估|分析|测试)|仿真(分析|验证)",
    Role.DISCUSSION: "讨论|討論|局限",
}
_SUMMARY = re.compile("summary|zusammenfassung|resumen")
"""An abstract at the start of a document, and a conclusion anywhere else."""
_MATTER_AS_CHAPTER = re.compile(
    "index|indice|licen[cs](e|ia)|lizenz|copyright|vita|acronyms|erklarung|versicherung"
)
"""Inside a chapter, these can be its topic."""


def heading_role(heading: str) -> Role | None:
    """The role that a heading names, or None when it names only a topic."""
    words = _plain(heading)
    languages = (_ENGLISH, _GERMAN, _SPANISH) + (_CHINESE,) * (not words.isascii())
    named = (role for role in _ENGLISH if any(re.search(its[role], words) for its in languages))
    return next(named, None)


def section_roles(sections: Sequence[Headed], chapter_of: Sequence[int]) -> tuple[Role, ...]:
    """A role for each section, given the position of the top-level section that holds it."""
    named = [heading_role(section.heading) for section in sections]
    openings = {chapter_of[at] for at, role in enumerate(named) if role is Role.INTRODUCTION}
    first = min(openings, default=0)
    roles: list[Role] = []
    parents: list[int] = []
    begun = concluded = False
    for at, (section, chapter) in enumerate(zip(sections, chapter_of, strict=True)):
        words = _plain(section.heading)
        # A thesis may be made of papers, each with its own ending.
        concluded &= not (at == first or (at in openings and section.number.isdecimal()))
        parents = [one for one in parents if sections[one].level < section.level] or [chapter]
        if chapter != at:
            role = _subsection_role(named[at], roles[parents[-1]], Role.RESULTS in roles[chapter:])
        elif _MATTER_AS_CHAPTER.fullmatch(words) or (concluded and roles[-1] is Role.BACK_MATTER):
            role = Role.BACK_MATTER
        elif _SUMMARY.fullmatch(words) and (at < first or not begun):
            role = Role.ABSTRACT
        elif not begun and named[at] in (None, Role.RELATED_WORK):
            role = Role.INTRODUCTION
        else:
            role = named[at] or Role.METHOD
        roles.append(role)
        parents.append(at)
        begun |= role not in (Role.ABSTRACT, Role.BACK_MATTER)
        concluded |= role is Role.CONCLUSION
    return tuple(roles)


def _subsection_role(named: Role | None, parent: Role, after_results: bool) -> Role:
    # Under a chapter of method, "Discussion" is about the method.
    if parent is Role.METHOD and not after_results and named is Role.DISCUSSION:
        return parent
    if named is None or parent in (Role.ABSTRACT, Role.BACK_MATTER):
        return parent
    return parent if named in (Role.ABSTRACT, Role.INTRODUCTION) else named


def _plain(heading: str) -> str:
    """In lower case, without accents, and without the spaces that spread a Chinese heading."""
    words = heading.casefold()
    if not words.isascii():
        words = unicodedata.normalize("NFKD", words)
        words = re.sub(r"[\u0300-\u036f]|(?<=[^\0-\u2fff]) +(?=[^\0-\u2fff])", "", words)
    return words.strip(" .:")
