"""Runs both OpenAI Agents SDK examples against the real server and a scripted model."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import ROOT

EXAMPLES = ROOT / "examples/openai-agents"


class Model(BaseHTTPRequestHandler):
    """Leaves the # off an order's id until an error, or its instructions, teach it better."""

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
        instructions = "".join(each["content"] for each in messages if each["role"] == "system")
        results = [str(each["content"]) for each in messages if each["role"] == "tool"]
        self.server.on_turn(self.path, instructions)
        if results and "shipped" in results[-1]:
            message = {"role": "assistant", "content": "It has shipped."}
        else:
            order = "#W1001" if results or "must start with" in instructions else "W1001"
            function = {"name": "find_order", "arguments": json.dumps({"order": order})}
            call = {"id": f"call_{len(results)}", "type": "function", "function": function}
            message = {"role": "assistant", "content": None, "tool_calls": [call]}
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"id": "1", "model": "scripted", "choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def python_example(_):
    return [sys.executable, EXAMPLES / "python/agent.py"]


def typescript_example(folder):
    """Installed in a copy, so that its dependencies stay out of the product's."""
    shutil.copytree(EXAMPLES / "typescript", folder, ignore=shutil.ignore_patterns("node_modules"))
    manifest = json.loads((folder / "package.json").read_text())
    # Linked here, since npm would read all of the product's own dependencies to do it.
    product = EXAMPLES / "typescript" / manifest["dependencies"].pop("lessonloop").removeprefix("file:")
    (folder / "package.json").write_text(json.dumps(manifest))
    npm = ["npm", "--prefix", folder, "--silent"]
    subprocess.run([*npm, "install", "--no-audit", "--no-fund", "--no-package-lock"], check=True)
    (folder / "node_modules/lessonloop").symlink_to(product.resolve())
    return [*npm, "start"]


def stumble_once_more(reviewer):
    """A failure is a lesson once two tasks have met it. This is cheaper than another run of the SDK."""
    wrong = {"input": {"order": "W1002"}, "ok": False, "output": "Error: an order id must start with #"}
    actions = [{"tool": "find_order", **call} for call in (wrong, {"input": {"order": "#W1002"}, "ok": True})]
    reviewer("POST", "/tasks", id="other", project="shop", agentType="support", title="Has W1002 been paid?")
    reviewer("POST", "/tasks/other/actions", actions=actions)
    reviewer("POST", "/tasks/other/complete", outcome="succeeded")


@pytest.mark.parametrize("example", [python_example, typescript_example])
def test_a_later_run_avoids_the_mistake_of_earlier_ones(example, model, reviewer, tmp_path):
    turns = []

    def on_turn(path, instructions):
        if not turns:
            reviewer("POST", "/learnings/global/rules", text="Answer in one sentence.")
        turns.append((path, instructions))

    model.on_turn = on_turn
    command = example(tmp_path / "example")
    env = os.environ | {
        "LESSONLOOP_HOME": str(tmp_path),
        "LESSONLOOP_URL": reviewer.url,
        "LESSONLOOP_TOKEN": reviewer.token,
        "OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1",
        "OPENAI_API_KEY": "unused",
    }

    def actions_of_a_run():
        assert "It has shipped." in subprocess.check_output(command, env=env, text=True)
        task = reviewer("GET", "/tasks")["tasks"][0]
        assert task["outcome"] == "succeeded"
        return task["actionCount"]

    assert actions_of_a_run() == 2
    stumble_once_more(reviewer)
    assert ["one sentence" in instructions for _, instructions in turns[:2]] == [False, True]
    assert reviewer("POST", "/playbooks/reflection/runs", wait=True)["run"]["status"] == "succeeded"
    assert actions_of_a_run() == 1
    assert {path for path, _ in turns} == {"/v1/chat/completions"}
