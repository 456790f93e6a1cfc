"""A title's main point, found by extractive question answering as in PostDoc (section 3.4.2)."""

from collections.abc import Sequence

import torch

from postdoc_lib.study.baselines import pretrained

QUESTION = "What is the main point here?"


@torch.no_grad()
def main_points(titles: Sequence[str], model_name: str) -> list[str]:
    """The likeliest span of each title. "No answer" is not allowed, since a palette needs words."""
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    tokenizer = pretrained.load(AutoTokenizer, model_name)
    model = pretrained.load(AutoModelForQuestionAnswering, model_name)
    points = []
    for title in titles:
        tokens = tokenizer(QUESTION, title, return_offsets_mapping=True, return_tensors="pt")
        inside = torch.tensor([part == 1 for part in tokens.sequence_ids()])
        offsets = tokens.pop("offset_mapping")[0, inside]
        answer = model(**tokens)
        spans = answer.start_logits[0, inside, None] + answer.end_logits[0, inside]
        spans[torch.ones_like(spans, dtype=torch.bool).tril(-1)] = -torch.inf
        first, last = divmod(int(spans.argmax()), len(spans))
        points.append(title[offsets[first, 0] : offsets[last, 1]].strip())
    return points
