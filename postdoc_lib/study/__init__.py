"""Data sets, baselines, metrics and training. The poster path never imports this."""
