"""Two greedy runs side by side, one step at a time."""

from collections.abc import Mapping, Sequence
from html import escape

import ipywidgets as widgets

from postdoc_lib.model.document import Sentence
from postdoc_lib.study.explorer.steps import Step
from postdoc_lib.study.report import OURS

_PENALTY = "#c8553d"
_MUTED = "opacity: .7; font-size: 12px"


class Explorer(widgets.VBox):
    def __init__(self, runs: Mapping[str, Sequence[Step]]) -> None:
        self._runs, names = runs, list(runs)
        longest = max(1, *map(len, runs.values()))
        self.step = widgets.IntSlider(1, 1, longest, description="Pick", layout={"flex": "1"})
        play = widgets.Play(1, 1, longest, interval=1500, show_repeat=False)
        widgets.link((play, "value"), (self.step, "value"))
        self.choosers = [widgets.Dropdown(options=names, index=at % len(names)) for at in (0, 1)]
        self.sides = [widgets.HTML(), widgets.HTML()]
        columns = [
            widgets.VBox(pair, layout={"flex": "1 1 0", "padding": "8px 14px"})
            for pair in zip(self.choosers, self.sides, strict=True)
        ]
        super().__init__([widgets.HBox([play, self.step]), widgets.HBox(columns)])
        for control in (self.step, *self.choosers):
            control.observe(lambda _: self._show(), "value")
        self._show()

    def __repr__(self) -> str:
        return "The explorer shows in JupyterLab."

    def _show(self) -> None:
        left, right = (self._runs[one.value][: self.step.value] for one in self.choosers)
        for side, own, other in zip(self.sides, (left, right), (right, left), strict=True):
            side.value = _side(own, other, self.step.value) if own else "It picks nothing."


def _side(steps: Sequence[Step], others: Sequence[Step], wanted: int) -> str:
    last, shared = steps[-1], {step.item for step in others}
    words = sum(step.item.words for step in steps if isinstance(step.item, Sentence))
    spent = " · the budget is spent" if len(steps) < wanted else ""
    earlier = "".join(
        f"<li>{escape(step.text)}{' <b>(both)</b>' * (step.item in shared)}</li>"
        for step in steps[-2::-1]
    )
    return (
        f'<div style="line-height: 1.45"><div style="{_MUTED}">Pick {len(steps)} · page '
        f"{last.item.page} · gain {last.gain:.3g} · {words} words so far{spent}</div>"
        f'<div style="height: 5.8em; overflow: auto; margin: 6px 0; font-size: 14px">'
        f"{escape(last.text)}{' <b>(both)</b>' * (last.item in shared)}</div>"
        f"{''.join(_bar(*term) for term in last.shares.items())}"
        f'<ol reversed style="{_MUTED}; max-height: 16em; overflow: auto">{earlier}</ol></div>'
    )


def _bar(name: str, share: float) -> str:
    colour = OURS if share >= 0 else _PENALTY
    return (
        '<div style="display: grid; grid-template-columns: 8em 1fr 5em; align-items: center">'
        f'{escape(name)}<div style="background: #8882"><div style="height: 10px; '
        f'width: {min(abs(share), 1):.1%}; background: {colour}"></div></div>'
        f'<div style="text-align: right">{share:.2%}</div></div>'
    )
