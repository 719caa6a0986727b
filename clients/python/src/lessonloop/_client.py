import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Literal

import httpx
from typing_extensions import Self, TypedDict, Unpack

from ._home import LastRules, find_server, home_folder
from ._link import Link, segment
from ._steps import Awaiting, Blocking, Operation, Steps
from ._task import AsyncTask, Task
from .types import Admission, Context, Memory, MemoryOptions, TaskOptions


class Options(TypedDict, total=False):
    url: str
    token: str
    #: Where `server.json` lies and the last good rules are kept. By default, `LESSONLOOP_HOME`.
    home: str | os.PathLike[str]
    #: Whether a task goes on while the server is down, or each call raises.
    when_down: Literal["continue", "stop"]
    retries: int
    #: Seconds for each try.
    timeout: float | None
    #: Seconds to leave a server alone after it failed, so that one which hangs does not slow every turn.
    rest: float


class BaseClient:
    """Calls made outside a task. They retry, and raise `LessonloopError` if the server stays down."""

    def __init__(self, options: Options) -> None:
        unknown = options.keys() - Options.__annotations__.keys()
        if unknown:
            raise TypeError(f"Unknown options: {', '.join(sorted(unknown))}")
        when_down = options.get("when_down", "continue")
        if when_down not in ("continue", "stop"):
            raise ValueError(f'when_down must be "continue" or "stop", not {when_down!r}.')
        home = home_folder(options.get("home"))
        url, token = find_server(home, options.get("url"), options.get("token"))
        retries, timeout, rest = options.get("retries", 2), options.get("timeout", 5), options.get("rest", 15)
        self._link = Link(url, token, retries, timeout, when_down, rest)
        self._last_rules = LastRules(home, token)

    @Operation
    def request(
        self, method: str, path: str, body: object = None, *, query: Mapping[str, Any] | None = None
    ) -> Steps[Any]:
        """Calls any route, such as `request("GET", "/tasks", query={"project": "shop"})`."""
        return (yield from self._link.send(self._link.request(method, path, body, query)))

    @Operation
    def context(
        self,
        *,
        project: str,
        agent_type: str,
        title: str,
        paths: Sequence[str] | None = None,
        steps: Sequence[str] | None = None,
        budget: int | None = None,
    ) -> Steps[Context]:
        """What a task with this title would be told."""
        body = dict(
            project=project, agentType=agent_type, title=title, paths=paths, steps=steps, budget=budget
        )
        context: Context = (yield from self._call("POST", "/context", body))["context"]
        return context

    @Operation
    def rules(self, step: str = "global") -> Steps[str]:
        """A step's current rules, as Markdown."""
        return str((yield from self._call("GET", f"/learnings/{segment(step)}.md")))

    @Operation
    def search(
        self,
        query: str,
        *,
        project: str | None = None,
        scopes: Sequence[str] | None = None,
        limit: int | None = None,
    ) -> Steps[list[Memory]]:
        body = {"query": query, "project": project, "scopes": scopes, "limit": limit}
        return list((yield from self._call("POST", "/search", body))["results"])

    @Operation
    def remember(self, text: str, *, scope: str, **options: Unpack[MemoryOptions]) -> Steps[Admission]:
        admission: Admission = yield from self._call(
            "POST", "/memories", {**options, "text": text, "scope": scope}
        )
        return admission

    @Operation
    def expand(self, memory_id: str) -> Steps[Memory]:
        """A memory with its sources and how to verify it."""
        return (yield from self._memory("GET", memory_id))

    @Operation
    def correct(self, memory_id: str, text: str) -> Steps[Memory]:
        """Rewords one of the user's own memories."""
        return (yield from self._memory("PATCH", memory_id, {"text": text}))

    @Operation
    def forget(self, memory_id: str) -> Steps[Memory]:
        """Forgets one of the user's own memories."""
        return (yield from self._memory("DELETE", memory_id))

    @Operation
    def flush(self) -> Steps[bool]:
        """Sends the writes that waited out an outage, and says whether none is left."""
        return (yield from self._link.flush())

    def _call(self, method: str, path: str, body: object = None) -> Steps[Any]:
        return self._link.send(self._link.request(method, path, body))

    def _memory(self, method: str, memory_id: str, body: object = None) -> Steps[Memory]:
        memory: Memory = (yield from self._call(method, f"/memories/{segment(memory_id)}", body))["memory"]
        return memory


class Lessonloop(BaseClient, Blocking):
    """The client for an agent. Nothing that it writes is a person's word, whichever token it has."""

    def __init__(self, *, transport: httpx.BaseTransport | None = None, **options: Unpack[Options]) -> None:
        super().__init__(options)
        self._http = httpx.Client(transport=transport, trust_env=not self._link.is_local)

    def start(self, **options: Unpack[TaskOptions]) -> Task:
        """Starts a task that you will finish yourself."""
        task = Task(self._http, self._link, self._last_rules, options)
        self._run(task._start())
        return task

    @contextmanager
    def task(self, **options: Unpack[TaskOptions]) -> Iterator[Task]:
        """Unless the block ends the task, its outcome is `failed` if the block raises, and else `unknown`."""
        task = self.start(**options)
        try:
            yield task
        except BaseException as error:
            self._run(task._leave(error))
            raise
        self._run(task._leave(None))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncLessonloop(BaseClient, Awaiting):
    """`Lessonloop`, with methods to await."""

    def __init__(
        self, *, transport: httpx.AsyncBaseTransport | None = None, **options: Unpack[Options]
    ) -> None:
        super().__init__(options)
        self._http = httpx.AsyncClient(transport=transport, trust_env=not self._link.is_local)

    async def start(self, **options: Unpack[TaskOptions]) -> AsyncTask:
        task = AsyncTask(self._http, self._link, self._last_rules, options)
        await self._run(task._start())
        return task

    @asynccontextmanager
    async def task(self, **options: Unpack[TaskOptions]) -> AsyncIterator[AsyncTask]:
        task = await self.start(**options)
        try:
            yield task
        except BaseException as error:
            await self._run(task._leave(error))
            raise
        await self._run(task._leave(None))

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
