"""The studio's widgets. They show a session and pass on what the user does, and decide nothing."""
