"""The layouts of a deck: a theme's on a 16:9 slide, or the same styles in a template's frames."""

from dataclasses import replace

from postdoc_lib.design.theme import BandColors, Theme
from postdoc_lib.model.page import Frame, Shape
from postdoc_lib.model.talk import Kind, Layout, Master, Slot, Template

WIDTH, HEIGHT = 960.0, 540.0
_MARGIN = 48.0
_INNER = WIDTH - 2 * _MARGIN
_FOOT = 510.0
_TEMPLATE_INDENT = 1.6
"""In ems: a template's bullets keep their own indent, which is rarely more."""


def themed(theme: Theme) -> Master:
    card, font = theme.card, theme.display_font
    content = Layout(
        card.fill,
        (_rule(92, 3, card.emphasis, theme.centered),),
        Slot(Frame(_MARGIN, 14, _INNER, 73), font, 30, card.heading, True, 1, theme.centered),
        Slot(Frame(_MARGIN, 116, _INNER, 384), theme.font, 26, theme.ink),
    )
    layouts: dict[Kind, Layout] = {
        "title": _full_page(theme, theme.header, 44),
        "section": _full_page(theme, theme.banner, 40),
        "content": content,
    }
    footer = Slot(Frame(_MARGIN, _FOOT, _INNER - 40, 16), theme.font, 12, theme.muted)
    number = replace(footer, frame=Frame(footer.frame.right + 8, _FOOT, 32, 16), centered=True)
    return Master(WIDTH, HEIGHT, layouts, footer, number, card.emphasis)


def in_template(master: Master, template: Template) -> Master:
    zoom = template.height / HEIGHT

    def moved(slot: Slot, frame: Frame) -> Slot:
        return replace(slot, frame=frame, font="Arimo", size=slot.size * zoom)

    layouts = {
        kind: replace(
            layout,
            title=moved(layout.title, template.frames[kind][0]),
            body=moved(layout.body, template.frames[kind][1]),
        )
        for kind, layout in master.layouts.items()
    }
    footer = moved(master.footer, template.footer or Frame(0, 0, 1, 1))
    moved_in = replace(master, layouts=layouts, footer=footer, indent=_TEMPLATE_INDENT)
    return replace(moved_in, width=template.width, height=template.height)


def _full_page(theme: Theme, colors: BandColors, size: float) -> Layout:
    left, width, centered = 1.5 * _MARGIN, WIDTH - 3 * _MARGIN, theme.centered
    rule = _rule(308, 5, colors.accent, centered, left)
    title = Slot(Frame(left, 56, width, 232), theme.display_font, size, colors.text, True, 1)
    body = Slot(Frame(left, 334, width, 170), theme.font, 22, colors.detail, centered=centered)
    return Layout(colors.fill, (rule,), replace(title, centered=centered), body)


def _rule(top: float, weight: float, color: str, centered: bool, left: float = _MARGIN) -> Shape:
    length = 24 * weight
    return Shape(Frame((WIDTH - length) / 2 if centered else left, top, length, weight), color)
