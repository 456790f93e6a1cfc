"""A BERT's layers as a quantised ONNX graph, built from its weights without torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx.numpy_helper
import onnx.parser

from postdoc_lib.model.selection import Vectors

# With eight bits, processors without VNNI overflow their 16-bit sums.
_LARGEST_WEIGHT = 63
_EPSILON = "<epsilon = 1e-12>"


def bert_graph(weights: Mapping[str, Vectors], layers: int, heads: int) -> bytes:
    """Takes each token's summed `embeddings` and the `mask`; gives each token's last `states`."""
    graph = _Graph(weights)
    states = graph.norm("embeddings", "embeddings")
    for layer in (f"encoder.layer.{at}" for at in range(layers)):
        parts = [
            graph.dense(f"{layer}.attention.self.{x}", states) for x in ("query", "key", "value")
        ]
        attend = f"com.microsoft.MultiHeadAttention <num_heads = {heads}>"
        attended = graph.node(attend, *parts, '""', "mask")
        states = graph.residual(f"{layer}.attention.output", attended, states)
        widened = graph.dense(f"{layer}.intermediate.dense", states)
        states = graph.residual(
            f"{layer}.output", graph.node("com.microsoft.Gelu", widened), states
        )
    return graph.serialised(states)


class _Graph:
    """Collects nodes in ONNX's text syntax. Each method returns the name of its result."""

    def __init__(self, weights: Mapping[str, Vectors]) -> None:
        self._weights = weights
        self._nodes: list[str] = []
        self._constants: list[Any] = []

    def node(self, operator: str, *inputs: str) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(f"{name} = {operator} ({', '.join(inputs)})")
        return name

    def dense(self, layer: str, inputs: str) -> str:
        matrix, bias = self._parameters(layer)
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        whole = np.rint(matrix.T / scales).astype(np.int8)
        constants = [self._constant(whole), self._constant(scales), '""', self._constant(bias)]
        return self.node("com.microsoft.DynamicQuantizeMatMul", inputs, *constants)

    def norm(self, block: str, inputs: str) -> str:
        constants = map(self._constant, self._parameters(f"{block}.LayerNorm"))
        return self.node(f"LayerNormalization {_EPSILON}", inputs, *constants)

    def residual(self, block: str, inputs: str, skipped: str) -> str:
        return self.norm(block, self.node("Add", self.dense(f"{block}.dense", inputs), skipped))

    def serialised(self, output: str) -> bytes:
        vectors = f"float[B, T, {len(self._weights['embeddings.LayerNorm.bias'])}]"
        model = onnx.parser.parse_model(
            '<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>'
            f"bert ({vectors} embeddings, int32[B, T] mask) => ({vectors} states)"
            f"{{ {' '.join(self._nodes)} states = Identity({output}) }}"
        )
        model.graph.initializer.extend(self._constants)
        return bytes(model.SerializeToString())

    def _parameters(self, layer: str) -> tuple[Vectors, Vectors]:
        return self._weights[f"{layer}.weight"], self._weights[f"{layer}.bias"]

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(onnx.numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name
