"""Slides from a paper (Girardi 2022): its models, its baselines and its figure matching."""
