"""Aligning slides to papers: the corpus, the published system, and the training of ours."""
