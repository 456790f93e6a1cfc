"""The extractive module: attention over a graph of words, sentences and sections."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.data import HeteroData
from torch_geometric.nn import GATConv, HeteroConv

EDGES = (
    ("word", "in", "sentence"),
    ("sentence", "has", "word"),
    ("sentence", "beside", "sentence"),
    ("section", "informs", "sentence"),
    ("sentence", "in", "section"),
    ("section", "beside", "section"),
)
_HEADS = 6
_DROPOUT = 0.1


def build(
    words: Sequence[Sequence[int]], table: Tensor, sentences: Tensor, sections: Tensor, home: Tensor
) -> HeteroData:
    """For each sentence: its rows of the word table, its vector, and its row of `sections`."""
    pairs = {(row, at) for at, rows in enumerate(words) for row in rows}
    word_of, sentence_of = torch.tensor(sorted(pairs), dtype=torch.long).reshape(-1, 2).T
    vocabulary, word_of = word_of.unique(return_inverse=True)
    others = ~torch.eye(len(sentences), dtype=torch.bool)
    edges = (
        torch.stack([word_of, sentence_of]),
        torch.stack([sentence_of, word_of]),
        ((home == home[:, None]) & others).nonzero().T,
        torch.ones(len(sections), len(sentences)).nonzero().T,
        torch.stack([torch.arange(len(sentences)), home]),
        (~torch.eye(len(sections), dtype=torch.bool)).nonzero().T,
    )
    graph = HeteroData()
    graph["word"].x, graph["sentence"].x = table[vocabulary], sentences
    graph["section"].x = sections
    for kind, index in zip(EDGES, edges, strict=True):
        graph[kind].edge_index = index.contiguous()
    return graph


class GraphAttention(nn.Module):
    def __init__(self, inputs: dict[str, int], width: int = 300, layers: int = 2) -> None:
        """`inputs` gives the width of each kind of node."""
        super().__init__()
        self.project = nn.ModuleDict(
            {
                kind: nn.Sequential(nn.Linear(size, width), nn.LayerNorm(width))
                for kind, size in inputs.items()
            }
        )
        # Only sentences are scored, so the last layer needs only the edges that end at one.
        kinds = [EDGES] * (layers - 1) + [tuple(edge for edge in EDGES if edge[2] == "sentence")]
        self.layers = nn.ModuleList(
            HeteroConv({edge: _attention(width) for edge in edges}, aggr="mean") for edges in kinds
        )
        self.dropout, self.score = nn.Dropout(_DROPOUT), nn.Linear(width, 1)

    def forward(self, graph: HeteroData) -> Tensor:
        """The logit of each sentence's being in the summary."""
        nodes = {kind: self.project[kind](vectors) for kind, vectors in graph.x_dict.items()}
        for layer in self.layers:
            for kind, heard in layer(nodes, graph.edge_index_dict).items():
                nodes[kind] = nodes[kind] + self.dropout(nn.functional.elu(heard))
        logits: Tensor = self.score(self.dropout(nodes["sentence"]))
        return logits.flatten()


def _attention(width: int) -> GATConv:
    return GATConv(width, width // _HEADS, heads=_HEADS, add_self_loops=False)
