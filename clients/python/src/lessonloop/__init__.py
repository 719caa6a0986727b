"""The client of Lessonloop, a learning loop for AI agents."""

from ._client import AsyncLessonloop, Lessonloop
from ._errors import LessonloopError
from ._task import AsyncTask, Task
from .types import Admission, Attempt, AttemptCheck, Context, Memory, Proposal

__all__ = [
    "Admission",
    "AsyncLessonloop",
    "AsyncTask",
    "Attempt",
    "AttemptCheck",
    "Context",
    "Lessonloop",
    "LessonloopError",
    "Memory",
    "Proposal",
    "Task",
]
