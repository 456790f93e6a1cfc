"""The rating form for JupyterLab. It saves after each answer and resumes where it stopped."""

import csv
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from postdoc_lib.editor.links import download_link
from postdoc_lib.errors import PostDocError
from postdoc_lib.store.folder import staged
from postdoc_lib.study.ratings.questions import FORMAT, ON_THE_POSTER, ON_THE_TIME, QUESTIONS, SCALE
from postdoc_lib.study.ratings.rows import COLUMNS, read_rows, score
from postdoc_lib.study.ratings.tasks import load_assignment


class Answers:
    """One rater's ratings.csv. It is read before each change, as two forms may be open on it."""

    def __init__(self, folder: Path) -> None:
        self.assignment, self.path = load_assignment(folder), folder / "ratings.csv"

    def read(self) -> dict[str, dict[str, str]]:
        rows = read_rows(self.path) if self.path.exists() else []
        blank: dict[str, dict[str, str]] = {task.poster: {} for task in self.assignment.tasks}
        return blank | {row.poster: row.answers for row in rows}

    def record(self, poster: str, question: str, rating: int) -> None:
        answers = self.read()
        answers[poster][question] = str(rating)
        with (
            staged(self.path.parent, force=True) as stage,
            (stage / self.path.name).open("w", encoding="utf-8", newline="") as file,
        ):
            writer = csv.DictWriter(file, COLUMNS)
            writer.writeheader()
            common = {"format": FORMAT, "rater": self.assignment.rater}
            writer.writerows(common | {"poster": code} | own for code, own in answers.items())


class RatingForm(widgets.VBox):
    def __init__(self, folder: str | Path) -> None:
        self._folder = Path(folder)
        self._answers = Answers(self._folder)
        self._tasks = self._answers.assignment.tasks
        given = self._answers.read()
        unfinished = (len(given[task.poster]) < len(QUESTIONS) for task in self._tasks)
        self._at = next((at for at, is_open in enumerate(unfinished) if is_open), 0)

        self.heading, self.time, self.status = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.picture = widgets.Image(format="jpeg", layout={"max_width": "100%"})
        self.scales = {name: self._scale(name) for name in QUESTIONS}
        self.previous = widgets.Button(description="Previous", icon="arrow-left")
        self.next = widgets.Button(description="Next", icon="arrow-right", button_style="primary")
        self.previous.on_click(lambda _: self._show(self._at - 1))
        self.next.on_click(lambda _: self._show(self._at + 1))
        self.last_question = widgets.VBox([self.time, self._asking(ON_THE_TIME)])
        questions = [*map(self._asking, ON_THE_POSTER), self.last_question]
        side = [*questions, widgets.HBox([self.previous, self.next]), self.status]
        columns = [
            widgets.VBox([self.picture], layout={"flex": "1 1 0"}),
            widgets.VBox(side, layout={"flex": "0 0 330px", "margin": "0 0 0 20px"}),
        ]
        super().__init__([self.heading, widgets.HBox(columns)])
        self._show(self._at)

    def __repr__(self) -> str:
        return "The rating form shows in JupyterLab."

    def _scale(self, question: str) -> list[widgets.Button]:
        buttons = [widgets.Button(description=str(n), layout={"width": "56px"}) for n in SCALE]
        for rating, button in zip(SCALE, buttons, strict=True):
            button.on_click(partial(self._answer, question, rating))
        return buttons

    def _asking(self, name: str) -> widgets.VBox:
        text, worst, best = QUESTIONS[name]
        label = widgets.HTML(
            f'<div style="line-height: 1.4"><b>{text}</b><br>'
            f'<span style="opacity: .7">1 = {worst}, 5 = {best}</span></div>'
        )
        return widgets.VBox([label, widgets.HBox(self.scales[name])], layout={"margin": "0 0 10px"})

    def _answer(self, question: str, rating: int, _: widgets.Button) -> None:
        try:
            self._answers.record(self._tasks[self._at].poster, question, rating)
            self._show_answers()
        except PostDocError as error:
            self.status.value = f'<b style="color: crimson">Not saved. {escape(str(error))}</b>'

    def _show(self, at: int) -> None:
        # A quick second click can arrive before its button is disabled.
        self._at = min(max(at, 0), len(self._tasks) - 1)
        task = self._tasks[self._at]
        self.heading.value = (
            f"<h3>Poster {self._at + 1} of {len(self._tasks)}</h3>"
            f"Read {self._link(task.paper, Path(task.paper).name)} first. "
            f"To zoom in, open {self._link(task.picture, 'the poster at full size')}."
        )
        self.picture.value = (self._folder / task.picture).read_bytes()
        self.previous.disabled = self._at == 0
        self.next.disabled = self._at == len(self._tasks) - 1
        self._show_answers()

    def _show_answers(self) -> None:
        given = self._answers.read()
        task = self._tasks[self._at]
        own = given[task.poster]
        for question, buttons in self.scales.items():
            for rating, button in zip(SCALE, buttons, strict=True):
                button.button_style = "primary" if score(own.get(question, "")) == rating else ""
        revealed = all(question in own for question in ON_THE_POSTER)
        self.time.value = f"This poster was made in <b>{task.time}</b>." if revealed else ""
        self.last_question.layout.display = None if revealed else "none"
        done = sum(len(answers) == len(QUESTIONS) for answers in given.values())
        self.status.value = (
            f"{done} of {len(given)} posters rated. Each answer is saved at once."
            if done < len(given)
            else f"<b>All done, thank you.</b> Please send back {self._answers.path.name}."
        )

    def _link(self, name: str, label: str) -> str:
        return download_link(self._folder / name, f"<u>{label}</u>")
