"""The one error that bad input raises, worded for the person who gave it."""


class InputError(ValueError):
    """Bad input. `line` counts from 1 and is set when one line is to blame."""

    def __init__(self, message: str, *, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")
        self.line = line
