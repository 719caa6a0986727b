"""Each operation is written once, as a generator that yields what it needs: a request sent, or a pause.

`Blocking` and `Awaiting` carry those out, which makes a sync and an async method of the same code.
"""

import functools
import time
from collections.abc import Callable, Coroutine, Generator
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

import anyio
import httpx

T = TypeVar("T")
P = ParamSpec("P")

Answer = httpx.Response | httpx.RequestError | None
Steps = Generator[httpx.Request | float, Answer, T]


class Blocking:
    _http: httpx.Client

    def _run(self, steps: Steps[T]) -> T:
        answer: Answer = None
        while True:
            try:
                need = steps.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            answer = None
            if isinstance(need, httpx.Request):
                try:
                    answer = self._http.send(need)
                except httpx.RequestError as error:
                    answer = error
            else:
                time.sleep(need)


class Awaiting:
    _http: httpx.AsyncClient

    async def _run(self, steps: Steps[T]) -> T:
        answer: Answer = None
        while True:
            try:
                need = steps.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            answer = None
            if isinstance(need, httpx.Request):
                try:
                    answer = await self._http.send(need)
                except httpx.RequestError as error:
                    answer = error
            else:
                await anyio.sleep(need)


class Operation(Generic[P, T]):
    """A method that blocks on a `Blocking` object, and is awaited on an `Awaiting` one."""

    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        self._steps = steps
        self.__doc__ = steps.__doc__

    @overload
    def __get__(self, instance: None, owner: type) -> "Operation[P, T]": ...
    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, instance: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            return self
        steps = self._steps.__get__(instance, owner)
        return functools.wraps(steps)(lambda *args, **kwargs: instance._run(steps(*args, **kwargs)))
