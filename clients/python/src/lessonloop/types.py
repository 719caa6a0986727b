"""Replies are the API's JSON as it came. They may hold more fields, and more values, than are named here."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import NotRequired, TypedDict

Outcome = Literal["succeeded", "failed", "unknown"]
Result = Literal["used-successfully", "ignored", "overridden", "corrected", "contributed-to-failure"]


class TaskOptions(TypedDict):
    project: str
    agent_type: str
    title: str
    id: NotRequired[str]
    description: NotRequired[str]
    paths: NotRequired[Sequence[str]]
    steps: NotRequired[Sequence[str]]
    max_attempts: NotRequired[int | None]
    budget: NotRequired[int]
    #: The checkout's AGENTS.md and CLAUDE.md. Lessons that they already say are left out.
    instructions: NotRequired[str]


class MemoryOptions(TypedDict, total=False):
    kind: Literal["insight", "fact", "preference", "procedure"]
    key: str
    title: str
    tags: Sequence[str]
    paths: Sequence[str]
    citations: Sequence[str]


class Source(TypedDict):
    type: str
    id: str


class Memory(TypedDict):
    id: str
    text: str
    title: str
    scope: str
    kind: str
    status: str
    contested: bool
    sources: list[Source]
    key: str | None
    taskCount: int
    score: NotRequired[float]
    howToVerify: NotRequired[str]


class Admission(TypedDict):
    memory: Memory
    result: str


class ContextItem(TypedDict):
    id: str
    title: str
    kind: str
    status: str
    sourceType: str
    whyApplied: str
    delivery: str


class Context(TypedDict):
    text: str
    items: list[ContextItem]
    omitted: int


class Attempt(TypedDict):
    number: int
    tried: str
    result: str
    lesson: str
    passed: bool


class AttemptCheck(TypedDict):
    allowed: bool
    reason: str
    earlier: NotRequired[Attempt]


class Proposal(TypedDict):
    id: str
    status: str
    step: str
    text: str
