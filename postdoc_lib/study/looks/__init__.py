"""Data, metrics, baselines and training for the font and colour models."""
