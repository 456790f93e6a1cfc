"""The second step: the title, the byline and the abstract."""
