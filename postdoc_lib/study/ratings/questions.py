"""The six questions of Jaisankar et al. (2024, section 4.6), reworded so that 5 is always best."""

from typing import NamedTuple

FORMAT = 1
"""Of keys, task lists and rating files."""
SCALE = (1, 2, 3, 4, 5)


class Question(NamedTuple):
    text: str
    worst: str
    best: str


QUESTIONS = {
    "coverage": Question("How well does the poster cover the paper?", "poorly", "fully"),
    "duplication": Question("How free is it of repeated content?", "much repeats", "none does"),
    "ordering": Question("How well is its content ordered?", "jumbled", "natural"),
    "images": Question("How well are its figures chosen?", "poorly", "ideally"),
    "template": Question("How good are its layout and design?", "poor", "excellent"),
    "run time": Question("How satisfied are you with the time it took?", "not at all", "fully"),
}
*ON_THE_POSTER, ON_THE_TIME = QUESTIONS
"""The time is shown only after the others are answered, so that it cannot colour them."""
