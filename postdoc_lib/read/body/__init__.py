"""The last step: running text, cut into sections and sentences."""
