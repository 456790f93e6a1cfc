from postdoc_lib.select.cues import SENTENCE_CUES, find_cues
from postdoc_lib.select.ngrams import Ngrams, stems


def test_inflections_share_a_stem():
    assert len(set(stems("Estimate estimates estimated estimating estimation"))) == 1
    assert stems("class is") == ["class", "is"]


def test_pairs_stay_inside_a_sentence():
    ngrams = Ngrams.of(["cold air", "", "air cold air"])
    names = [
        (ngrams.words[a], ngrams.words[b]) for a, b in zip(ngrams.left, ngrams.right, strict=True)
    ]
    assert names[2:] == [("cold", "air"), ("air", "cold")]
    assert ngrams.counts.tolist() == [2, 3, 2, 1]
    assert ngrams.counts_in(["warm, cold AIR", "cold"]).tolist() == [2, 1, 1, 0]


def test_a_cue_is_credited_to_its_own_sentence():
    texts = ["İİİİİİİİİİ İİİİİİİİİİ we", "Propose it.", "We propose it.", "This holds."]
    found = find_cues(SENTENCE_CUES, texts)
    assert found["contribution"].tolist() == [0, 0, 1, 0]
    assert found["leans back"].tolist() == [0, 0, 0, 1]
