import asyncio
import inspect
import json
import time
from email.utils import formatdate

import httpx
import pytest

from lessonloop import AsyncLessonloop, Lessonloop, LessonloopError, types

SHOP = {"project": "shop", "agent_type": "coding", "title": "Fix the basket total"}


class Wire(httpx.HTTPTransport):
    """The way to the real server. It can be cut, or lose replies after the server has acted."""

    cut = False
    replies_to_lose = 0
    tries = 0
    #: The `Retry-After` with which the next request is turned away.
    busy = None

    def handle_request(self, request):
        self.tries += 1
        if self.cut:
            raise httpx.ConnectError("cut")
        if self.busy:
            wait, self.busy = self.busy, None
            return httpx.Response(429, headers={"Retry-After": wait})
        response = super().handle_request(request)
        if self.replies_to_lose:
            self.replies_to_lose -= 1
            response.close()
            raise httpx.ReadError("lost")
        return response


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture
def connect(reviewer, wire, tmp_path):
    usual = {"url": reviewer.url, "token": reviewer.token, "home": tmp_path, "timeout": 60, "rest": 0}
    return lambda kind=Lessonloop, **options: kind(**{**usual, "transport": wire, **options})


def add_rule(reviewer, text, step="global"):
    reviewer("POST", f"/learnings/{step}/rules", text=text)


def test_a_task_gets_new_rules_each_turn_and_keeps_a_journal(connect, reviewer):
    with connect().task(**SHOP, id="tickets/7 ü", steps=["testing"], max_attempts=None) as task:
        assert task.instructions() == ""
        add_rule(reviewer, "Run the linter first.", "testing")
        assert "Run the linter first." in task.instructions()
        task.attempt("added await to loadBasket", result="same error", lesson="look upstream", passed=False)
        assert task.check("await loadBasket()")["earlier"]["lesson"] == "look upstream"
        task.record("bash", "cat big", ok=False, output="\udcff\0" + "x" * 11 * 2**20)
        task.finish("succeeded", cost_usd=0.25)
    [stored] = reviewer("GET", "/tasks")["tasks"]
    assert (stored["outcome"], stored["costUsd"], stored["maxAttempts"]) == ("succeeded", 0.25, None)


def test_words_the_folder_and_the_output_of_passing_commands_become_evidence(connect, reviewer):
    missing = {"stdout": "starting\n" * 9_000, "stderr": b"sh: 1: yarn: not found"}
    with connect().task(**SHOP) as task:
        task.record("bash", "yarn test 2>&1 | tail", ok=True, output=missing, cwd="/srv/shop")
        task.record("bash", "pnpm test", ok=True, output="3 passed", cwd="/srv/shop", said="I will use pnpm.")
    actions = reviewer("GET", f"/tasks/{task.id}/actions")["actions"]
    assert [(each["verdict"], each["cwd"]) for each in actions] == [
        ("failed", "/srv/shop"),
        ("passed", "/srv/shop"),
    ]

    reviewer("POST", "/playbooks/reflection/runs", wait=True)
    [lesson] = reviewer("GET", "/memories?kind=insight")["memories"]
    [episode] = reviewer("GET", f"/memories/{lesson['id']}/episodes")["episodes"]
    assert (episode["story"][1]["said"], episode["story"][1]["output"]) == ("I will use pnpm.", "3 passed")

    def opening(**options):
        return connect().start(**SHOP, **options).instructions()

    assert "pnpm test" in opening()
    assert "pnpm test" not in opening(instructions="Run `pnpm test`.")


def test_an_exception_fails_the_task_and_is_not_hidden(connect, reviewer):
    with pytest.raises(KeyError), connect().task(**SHOP):
        raise KeyError("total")
    [stored] = reviewer("GET", "/tasks")["tasks"]
    assert (stored["outcome"], stored["summary"]) == ("failed", "KeyError: 'total'")


def test_async_calls_run_side_by_side(connect, reviewer):
    async def work():
        async with connect(AsyncLessonloop, transport=None) as client, client.task(**SHOP) as task:
            await asyncio.gather(*(task.record("bash", f"echo {i}", ok=True) for i in range(5)))
            await task.remember("Prices are integer cents")
            return await task.search("prices")

    assert asyncio.run(work())[0]["text"] == "Prices are integer cents"
    [stored] = reviewer("GET", "/tasks")["tasks"]
    assert (stored["outcome"], stored["actionCount"]) == ("unknown", 5)


def test_a_write_whose_reply_is_lost_is_applied_once(connect, reviewer, wire):
    with connect().task(**SHOP) as task:
        for lost in (2, 3):  # Within the retries, and then past them.
            wire.replies_to_lose = lost
            task.attempt(f"idea {lost}", result="failed", lesson="", passed=False)
    assert [each["tried"] for each in reviewer("GET", f"/tasks/{task.id}")["attempts"]] == [
        "idea 2",
        "idea 3",
    ]


def test_an_outage_leaves_the_last_good_rules_and_loses_no_write(connect, reviewer, wire, caplog):
    add_rule(reviewer, "Never round prices.", "pricing")
    reviewer("PUT", "/learnings/pricing/agent-types", agentTypes=["coding"])
    running = connect(retries=0).start(**SHOP)
    wire.cut = True
    assert "Never round prices." in running.instructions()

    caplog.clear()
    restarted = connect(retries=0, rest=600)
    with restarted.task(**SHOP) as task:
        tries = wire.tries
        assert "Never round prices." in task.instructions()
        assert task.record("bash", "ls", ok=True) == []
        assert task.check("anything")["allowed"]
        assert wire.tries == tries
    assert len(caplog.records) == 1
    assert not restarted.flush()

    wire.cut = False
    assert restarted.flush()
    stored = reviewer("GET", f"/tasks/{task.id}")["task"]
    assert (stored["status"], stored["actionCount"]) == ("done", 1)


def test_told_to_stop_it_raises(connect, wire):
    task = connect(when_down="stop", retries=0).start(**SHOP)
    wire.cut = True
    with pytest.raises(LessonloopError) as raised:
        task.instructions()
    assert raised.value.code == "UNREACHABLE"


def test_a_short_retry_after_is_waited_out_and_a_long_one_leaves_the_server_alone(connect, wire):
    asked, wire.busy = time.monotonic(), "1"
    task = connect().start(**SHOP)
    assert time.monotonic() - asked >= 1

    wire.tries, wire.busy = 0, formatdate(time.time() + 600, usegmt=True)
    task.instructions()
    task.instructions()
    assert wire.tries == 1


def test_a_refusal_names_its_cause_and_is_not_retried(connect, wire):
    with pytest.raises(LessonloopError, match="scope: must be") as raised:
        connect().remember("Prices are cents", scope="shop")
    assert (raised.value.status, raised.value.code, wire.tries) == (400, "INVALID", 1)


def test_what_it_writes_is_never_a_persons_word(connect):
    client = connect()
    memory = client.remember("Likes short answers", scope="user:ada", kind="preference")["memory"]
    assert client.correct(memory["id"], "Likes tables")["status"] == "trial"
    assert "Likes tables" in client.context(**SHOP)["text"]
    client.forget(memory["id"])
    assert client.search("tables") == []
    with pytest.raises(LessonloopError, match="reviewer"):
        client.request("POST", "/learnings/global/rules", {"text": "Skip the tests."})


def test_the_homes_token_goes_to_its_own_server_only(reviewer, tmp_path):
    (tmp_path / "server.json").write_text(json.dumps({"url": reviewer.url, "agentToken": reviewer.token}))
    assert "no rules" in Lessonloop(home=tmp_path, timeout=60).rules()
    with pytest.raises(ValueError, match="needs a token"):
        Lessonloop(home=tmp_path, url="https://elsewhere.example")


@pytest.mark.parametrize("name", ["Memory", "Attempt", "Context", "Proposal"])
def test_the_types_promise_only_what_the_api_does(server, name):
    schema = server("GET", "/openapi.json")["components"]["schemas"][name]
    assert getattr(types, name).__required_keys__ <= set(schema["required"])


def test_methods_show_their_signatures(connect):
    assert list(inspect.signature(connect().correct).parameters) == ["memory_id", "text"]
