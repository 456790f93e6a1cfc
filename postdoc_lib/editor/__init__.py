"""The poster studio. Only `app` and `views` know of widgets; the rest is the editing state."""
