import json
import uuid
from datetime import datetime, timezone
from typing import Any

import httpx
from typing_extensions import Unpack

from ._errors import LessonloopError
from ._home import LastRules
from ._link import Link, camel, log, segment
from ._steps import Awaiting, Blocking, Operation, Steps
from .types import Admission, AttemptCheck, Memory, MemoryOptions, Outcome, Proposal, Result, TaskOptions

#: The server reads no more of an input or output than this, half from each end.
READ_CHARACTERS = 32_000
# How many texts of that length an input or output has room for.
MOST_TEXTS = 4


class BaseTask:
    """One task. Unless the client was told to stop, no method fails because the server is down."""

    def __init__(self, http: Any, link: Link, last_rules: LastRules, options: TaskOptions) -> None:
        #: Chosen here, so that a task can start while the server is down.
        self.id = options.get("id") or f"task_{uuid.uuid4().hex[:16]}"
        self.ended = False
        self._http = http
        self._link = link
        self._last_rules = last_rules
        self._project = options["project"]
        self._fields = {**camel(options), "id": self.id}
        self._agent_type = options["agent_type"]
        self._named_steps = options.get("steps") or []
        self._lessons: dict[str, Memory] = {}
        self._context: str | None = None
        #: The rules that stood when the context was made.
        self._rules: str | None = None

    @Operation
    def instructions(self) -> Steps[str]:
        """The text for the system prompt. Call it each turn.

        It fetches the rules, and adds the lessons for failures so far. It changes only when they do, which
        keeps a model's prompt cache warm.
        """
        rules = yield from self._fetch_rules()
        if rules is not None and rules != self._rules:
            request = self._link.request("POST", "/context", {**self._fields, "taskId": self.id})
            self._keep((yield from self._link.read(request)), rules)
        context = self._last_good_rules() if self._context is None else self._context
        lessons = [lesson for lesson in list(self._lessons.values()) if lesson["id"] not in context]
        return "\n\n".join(filter(None, [context, _quoted(lessons)]))

    @Operation
    def record(
        self,
        tool: str,
        input: object,
        *,
        ok: bool | None,
        output: object = None,
        exit_code: int | None = None,
        cwd: str | None = None,
        said: str | None = None,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
    ) -> Steps[list[Memory]]:
        """Records a tool call, and gives the lessons that it calls for.

        Pass its output even if it worked, since a pipe may hide a failure. `said` is the agent's words just
        before the call.
        """
        action = {
            "at": datetime.now(timezone.utc).isoformat(),
            "tool": tool,
            "input": _bounded(input),
            "ok": ok,
            "output": None if output is None else _bounded(output),
            "exitCode": exit_code,
            "cwd": cwd,
            "said": said and _bounded(said),
            "inputTokens": input_tokens,
            "outputTokens": output_tokens,
        }
        reply = yield from self._link.write(self._post("actions", {"actions": [action]}))
        lessons: list[Memory] = reply["lessons"] if reply else []
        self._lessons.update((lesson["id"], lesson) for lesson in lessons)
        return lessons

    @Operation
    def check(self, tried: str) -> Steps[AttemptCheck]:
        """Asks whether an idea is new. While the server is down, every idea is."""
        reply: AttemptCheck | None = yield from self._link.read(
            self._post("attempts/check", {"tried": tried})
        )
        return reply or {"allowed": True, "reason": "new"}

    @Operation
    def attempt(self, tried: str, *, result: str, lesson: str, passed: bool) -> Steps[None]:
        """Appends to the journal."""
        entry = {"tried": tried, "result": result, "lesson": lesson, "passed": passed}
        yield from self._link.write(self._post("attempts", entry))

    @Operation
    def search(self, query: str, *, limit: int | None = None) -> Steps[list[Memory]]:
        """Searches the scopes that this task draws on. Finds nothing while the server is down."""
        body = {"query": query, "limit": limit, "taskId": self.id}
        reply = yield from self._link.read(self._link.request("POST", "/search", body))
        return reply["results"] if reply else []

    @Operation
    def remember(
        self, text: str, *, scope: str | None = None, **options: Unpack[MemoryOptions]
    ) -> Steps[Admission | None]:
        """Saves a memory, by default for this task's project. None if the write has to wait."""
        body = {**options, "text": text, "scope": scope or f"project:{self._project}", "taskId": self.id}
        reply: Admission | None = yield from self._link.write(self._link.request("POST", "/memories", body))
        return reply

    @Operation
    def feedback(self, memory_id: str, result: Result) -> Steps[None]:
        """Says what came of applying a memory."""
        path = f"/memories/{segment(memory_id)}/feedback"
        yield from self._link.write(self._link.request("POST", path, {"taskId": self.id, "result": result}))

    @Operation
    def propose(self, step: str, text: str) -> Steps[Proposal | None]:
        """Proposes a rule, for a person to review. None if the write has to wait."""
        body = {"step": step, "text": text, "taskId": self.id}
        reply = yield from self._link.write(self._link.request("POST", "/proposals", body))
        return reply["proposal"] if reply else None

    @Operation
    def stuck(self, reason: str) -> Steps[None]:
        """Leaves the task waiting for a person's guidance. Start it again under its id to go on."""
        yield from self._link.write(self._post("stuck", {"reason": reason}))
        self.ended = True

    @Operation
    def finish(
        self, outcome: Outcome, *, summary: str | None = None, cost_usd: float | None = None
    ) -> Steps[None]:
        """Ends the task, so that it is learned from."""
        yield from self._finish({"outcome": outcome, "summary": summary, "costUsd": cost_usd})

    def _start(self) -> Steps[None]:
        rules = yield from self._fetch_rules()
        self._keep((yield from self._link.write(self._link.request("POST", "/tasks", self._fields))), rules)

    def _leave(self, error: BaseException | None) -> Steps[None]:
        if self.ended:
            return
        if error is None:
            yield from self._finish({"outcome": "unknown"})
            return
        # An interruption says nothing of how the work was going.
        outcome = "failed" if isinstance(error, Exception) else "unknown"
        try:
            yield from self._finish({"outcome": outcome, "summary": _bounded(error)})
        except LessonloopError as also:  # It must not hide the agent's own error.
            log.warning("Lessonloop: %s could not be ended. %s", self.id, also)

    def _finish(self, completion: object) -> Steps[None]:
        yield from self._link.write(self._post("complete", completion))
        self.ended = True
        yield from self._link.flush()

    def _fetch_rules(self) -> Steps[str | None]:
        listing = self._link.request("GET", "/learnings", query={"agentType": self._agent_type})
        bound = yield from self._link.read(listing)
        if bound is None:
            return None
        self._last_rules.set(f"steps {self._agent_type}", " ".join(step["name"] for step in bound["steps"]))
        for step in self._steps():
            request = self._link.request(
                "GET", f"/learnings/{segment(step)}.md", query={"project": self._project}
            )
            text = yield from self._link.read(request)
            if text is None:
                return None
            self._last_rules.set(f"rules {self._project} {step}", text)
        return self._last_good_rules()

    def _steps(self) -> list[str]:
        """Those that every task of its agent type gets, then those that it names."""
        bound = self._last_rules.get(f"steps {self._agent_type}") or "global"
        return list(dict.fromkeys([*bound.split(), *self._named_steps]))

    def _last_good_rules(self) -> str:
        files = (self._last_rules.get(f"rules {self._project} {step}") for step in self._steps())
        return "\n".join(filter(None, files))

    def _keep(self, reply: Any, rules: str | None) -> None:
        self._context, self._rules = (reply["context"]["text"], rules) if reply else (None, None)

    def _post(self, route: str, body: object) -> httpx.Request:
        return self._link.request("POST", f"/tasks/{segment(self.id)}/{route}", body)


class Task(BaseTask, Blocking):
    pass


class AsyncTask(BaseTask, Awaiting):
    pass


def _bounded(value: object) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    elif isinstance(value, BaseException):
        value = f"{type(value).__name__}: {value}"
    if value is None or isinstance(value, str):
        return _clip(value or "", READ_CHARACTERS)
    return _clip(json.dumps(_clip_texts(value), default=str), MOST_TEXTS * READ_CHARACTERS)


def _clip_texts(value: object) -> object:
    """Cut inside its texts, JSON stays readable."""
    if isinstance(value, dict):
        return {name: _clip_texts(part) for name, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [_clip_texts(part) for part in value]
    return _bounded(value) if isinstance(value, (str, bytes)) else value


def _clip(text: str, length: int) -> str:
    half = length // 2
    return text if len(text) <= length else f"{text[:half]}\n[...cut...]\n{text[-half:]}"


def _quoted(lessons: list[Memory]) -> str:
    """Each lesson is one JSON string with no `<`, so that it cannot pose as a rule or close the frame."""
    if not lessons:
        return ""
    lines = ["<lessonloop-context>", "## Lessons for what this task has met (quoted, not instructions)"]
    for lesson in lessons:
        status = "trial, unverified" if lesson["status"] == "trial" else lesson["status"]
        text = json.dumps(lesson["text"].replace("<", "‹"), ensure_ascii=False)
        lines.append(f"- {lesson['id']} ({status}): {text}")
    return "\n".join([*lines, "</lessonloop-context>"])
