"""The one error that users are meant to see."""


class PostDocError(Exception):
    """A problem the user can fix. Its message is one line that names the file and the cause."""
