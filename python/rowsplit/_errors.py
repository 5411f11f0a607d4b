"""The exceptions. Each keeps its arguments in `args`, so that it survives pickling."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """A message about a place in a condition. It prints with a caret under the place."""

    text: str
    message: str
    help: str | None
    condition: str
    """The condition, with its variables expanded."""
    span: tuple[int, int]
    """The start and end of the place, in characters of `condition`."""

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """Any failure of compiling or of a call."""

    def __str__(self) -> str:
        return str(self.args[0])


class ConditionError(Error, ValueError):
    """The condition does not compile."""

    @property
    def diagnostic(self) -> Diagnostic:
        return Diagnostic(*self.args)


class OptionsError(Error, ValueError):
    """An option has a value that it cannot have."""


class SchemaError(Error, ValueError):
    """The data lacks a field, or has it in another logical type."""


class RowError(Error):
    """The condition threw on a row, and errors are not collected."""

    def __init__(
        self,
        text: str,
        row: int,
        exception: str,
        message: str,
        expression: str,
        values: list[tuple[str, str]],
    ) -> None:
        super().__init__(text, row, exception, message, expression, values)
        self.row = row
        """The row's index, from 0. The printed message counts from 1."""
        self.exception = exception
        """The Java exception, such as `NullPointerException`."""
        self.message = message
        self.expression = expression
        """The part of the condition that threw."""
        self.values = dict(values)
        """The fields in that part, each with its value as Java would write it."""
