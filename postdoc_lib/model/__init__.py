"""The plain, immutable data that passes between stages."""
