"""The user's files: poster.yaml, and the folder that it and its renderings live in."""
