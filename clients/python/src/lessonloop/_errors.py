from typing import Any


class LessonloopError(Exception):
    """A refusal by the server. Where there was no answer, the code is `UNREACHABLE` and the status 0."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        details: dict[str, Any] | None = None,
        retry_after: float = 0,
    ) -> None:
        # All of them, so that it can be pickled.
        super().__init__(status, code, message, details, retry_after)
        self.status = status
        self.code = code
        self.message = message
        self.details = details or {}
        #: For how many seconds the server, or a proxy before it, asked to be left alone.
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.message

    @property
    def is_outage(self) -> bool:
        """Whether the server could not answer, as opposed to refusing what was asked."""
        return self.status in (0, 429) or self.status >= 500
