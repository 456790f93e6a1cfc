"""Tidy HTML and JATS into the part of them that pandoc reads well."""

import re
from copy import deepcopy
from html.entities import html5
from typing import Any

import lxml.html
from lxml import etree

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.markup.folder import Folder

SAFE_XML = etree.XMLParser(resolve_entities=False, no_network=True, remove_pis=True)
_AROUND_THE_ARTICLE = (
    "//nav | //aside | //footer | //script | //style | //iframe | //button | //noscript | //dialog"
    " | //*[@hidden or @role='navigation' or @role='doc-endnotes' or @id='TOC']"
    " | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[contains(@class, 'mw-editsection') or contains(@class, 'headerlink')]"
)
_BESIDE_THE_ARTICLE = (
    "//author-notes | //ref-list | //sub-article | //table-wrap-foot | //supplementary-material"
    " | //object-id | //table-wrap[.//table]//graphic | front/notes | front//aff/label"
    " | front//contrib[@contrib-type != 'author']"
    " | front//aff[@id = //contrib[@contrib-type = 'editor']/xref/@rid]"
    " | front//abstract[@abstract-type][../abstract[not(@abstract-type)]]"
)


def html(text: str, _: Folder) -> str:
    try:
        root = lxml.html.document_fromstring(_undeclared(text))
    except etree.LxmlError as error:
        raise PostDocError("the document has no readable text") from error
    for element in root.xpath(_AROUND_THE_ARTICLE):
        if element.getparent() is not None:
            element.drop_tree()
    # pandoc would take each of these for the whole page, or leave it out.
    for element in root.xpath("//main | //header"):
        element.tag = "div"
        element.attrib.clear()
    return str(lxml.html.tostring(root, encoding="unicode"))


def jats(text: str, _: Folder) -> str:
    try:
        root = etree.XML(_undeclared(text), SAFE_XML)
    except etree.XMLSyntaxError as error:
        raise PostDocError(f"the XML is damaged at line {error.lineno}") from error
    article = root if root.tag == "article" else root.find("article")
    if article is None or (body := article.find("body")) is None:
        raise PostDocError("not a JATS article with a body; save it as one of the other kinds")
    _spell_out_entities(article)
    for element in article.xpath(_BESIDE_THE_ARTICLE):
        element.tag = "unwanted"
    etree.strip_elements(article, "unwanted", with_tail=False)
    for name in article.xpath("front//contrib/string-name | front//contrib/collab"):
        whole = "".join(name.xpath("text() | surname/text() | given-names/text()"))
        name.clear()
        name.tag, etree.SubElement(name, "surname").text = "name", whole.strip()
    body.extend(article.xpath("floats-group/*"))
    for one in article.xpath("//fig[label][caption] | //table-wrap[label][caption]"):
        label = deepcopy(one.find("label"))
        label.tag, label.tail = "p", None
        for title in one.findall("caption/title"):
            title.tag = "p"
        one.find("caption").insert(0, label)
    etree.strip_tags(article, "alternatives")
    return str(etree.tostring(article, encoding="unicode"))


def _undeclared(text: str) -> str:
    """It is decoded already, whatever it says of its encoding."""
    return re.sub(r"^\W*<\?xml[^>]*>", "", text)


def _spell_out_entities(root: Any) -> None:
    """Only the standard names: a file's own can point at other files, or multiply without end."""
    for entity in list(root.iter(etree.Entity)):
        entity.tail = html5.get(f"{entity.name};", "") + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
