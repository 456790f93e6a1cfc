"""What a poster needs and ROUGE does not reward. These are editorial rules, not learned."""

from collections.abc import Sequence

import numpy as np

from postdoc_lib.model.roles import Role
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.features import Features

# Where each part of the story is told, and how far a sentence from there is to be trusted.
_TOLD_IN = {
    "contribution": {Role.ABSTRACT: 1.0, Role.INTRODUCTION: 0.8, Role.CONCLUSION: 0.7},
    "problem": {Role.ABSTRACT: 1.0, Role.INTRODUCTION: 0.8},
    "idea": {Role.ABSTRACT: 1.0, Role.INTRODUCTION: 0.9, Role.METHOD: 0.6, Role.CONCLUSION: 0.6},
    "result": {Role.ABSTRACT: 1.0, Role.CONCLUSION: 0.9, Role.INTRODUCTION: 0.6},
    "evidence": {Role.RESULTS: 1.0, Role.DISCUSSION: 0.8},
}
_BLEMISHES = {
    "pointer": 0.3,
    "fragment": 0.3,
    "question": 0.5,
    "math": 0.5,
    "future": 0.5,
    "leans back": 0.6,
    "figure": 0.6,
    "citation": 0.6,
    "aside": 0.6,
}
_FIT_TO_LEAD = 0.4  # Against the best teller of that part in the whole document.
ROLE_SHARES = {
    Role.ABSTRACT: 1.0,
    Role.INTRODUCTION: 1.0,
    Role.METHOD: 1.5,
    Role.SETUP: 0.5,
    Role.RESULTS: 1.5,
    Role.DISCUSSION: 0.7,
    Role.CONCLUSION: 1.0,
}


def presentable(features: Features) -> Array:
    """Which sentences are prose: not thanks, a stray label or the debris of a formula."""
    columns = features.sentences
    # A Chinese sentence says as much in fewer characters.
    lengths = np.maximum(
        [len(x.text) for x in features.embedded.document.sentences], 4 * features.words
    )
    prose = (
        (columns["letters"] >= 0.62) & (columns["letters"] * lengths >= 25) & (features.words <= 70)
    )
    return prose & (columns["thanks"] == 0) & ~features.roles[Role.BACK_MATTER]


def clarity(features: Features) -> Array:
    """1 for a plain statement; less for one that points elsewhere, cites or defines symbols."""
    factors = [np.where(features.sentences[name], x, 1) for name, x in _BLEMISHES.items()]
    return np.prod(factors, axis=0) * np.where(features.roles[Role.RELATED_WORK], 0.5, 1)


def prominence(features: Features) -> Array:
    """1 for a figure of the main text; less for one that only an appendix cites."""
    in_body = ~features.roles[Role.BACK_MATTER]
    cited_by = (list(figure.cited_by) for figure in features.embedded.document.figures)
    return np.array([0.3 if at and not in_body[at].any() else 1.0 for at in cited_by])


def sentence_parts(features: Features, salience: Array) -> Array:
    """How well each sentence tells each part of the story, as (sentences, parts)."""
    cue = features.sentences
    claims = np.maximum(cue["contribution"], cue["result"])
    says = {
        "problem": np.maximum(cue["problem"], 0.4) * (1 - np.maximum(cue["ours"], claims)),
        "contribution": cue["contribution"] * (1 - 0.5 * cue["result"]),
        "idea": np.maximum(cue["idea"], 0.5 * cue["ours"]) * (1 - claims),
        "result": cue["result"] * (1 - 0.5 * cue["contribution"]) * (0.6 + 0.4 * cue["ours"]),
        "evidence": cue["result"] * (0.6 + 0.2 * cue["ours"] + 0.2 * (cue["digits"] > 0)),
    }
    on_topic = 1 / (1 + np.exp(-(cue["central"] + cue["near title"]) / 2 - 0.5))
    # Gains are compared per word, which would otherwise hand each part to its shortest sentence.
    merit = salience**0.25 * on_topic * clarity(features) * np.minimum(features.words, 28) / 28
    parts = [
        says[part] * merit * sum(trust * features.roles[role] for role, trust in roles.items())
        for part, roles in _TOLD_IN.items()
    ]
    return _best_is_one(np.column_stack(parts))


def figure_parts(features: Features, chances: Array) -> Array:
    """How well each figure serves as the method's overview and as the main result."""
    cue, figures = features.figures, features.embedded.document.figures
    in_results = features.roles[Role.RESULTS]
    among_results = np.array([in_results[list(x.cited_by)].any() for x in figures], bool)
    early_picture = ~cue["table"] * ~among_results * (1 - cue["position"] / 2)
    overview = early_picture * np.maximum(cue["overview"], 0.4)
    result = (cue["result"] + among_results) * (1 - cue["overview"]) * (1 - cue["example"] / 2)
    merit = chances * (1 + cue["ours"] / 2) * (1 - cue["detail"] / 2)
    merit = merit * np.array([figure.kind != "equation" for figure in figures])
    return _best_is_one(np.column_stack([overview, result]) * merit[:, None])


def story_first(picks: Sequence[int], parts: Array) -> list[int]:
    """The same picks, led by the one that best tells each part. `parts` is (items, parts)."""
    leaders: dict[int, None] = {}
    for part in parts.T:
        fit = [pick for pick in picks if part[pick] >= _FIT_TO_LEAD and pick not in leaders]
        if fit:
            leaders[max(fit, key=part.__getitem__)] = None
    return [*leaders, *(pick for pick in picks if pick not in leaders)]


def _best_is_one(parts: Array) -> Array:
    return parts / np.maximum(parts.max(axis=0, initial=0), 1e-9)
