import numpy as np

from postdoc_lib.embed.minilm import encode


def test_like_meanings_are_close_and_order_is_kept():
    vectors = encode(["word " * 300, "Cats chase mice.", "Taxes rose.", "A kitten hunts a rat."])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[1] @ vectors[3] > vectors[1] @ vectors[2] + 0.3
