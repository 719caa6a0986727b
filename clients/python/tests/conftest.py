import json
import os
import shutil
import subprocess
import uuid
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[3]
# `npm test` leaves this. It spares the server its slowest step.
EMPTY_DATABASE = ROOT / "node_modules/.cache/lessonloop/empty-database"


@pytest.fixture(scope="session", autouse=True)
def clean_environment():
    """No test may meet a developer's own server, key or proxy."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("LESSONLOOP_", "TEMPORAL_", "OPENAI_")) and name != "LESSONLOOP_TEMPORAL_BIN":
                patch.delenv(name)
        patch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory, clean_environment):
    """The real server, as `lessonloop up` starts it. Gives a client with its admin's token."""
    home = tmp_path_factory.mktemp("server")
    if EMPTY_DATABASE.exists():
        shutil.copytree(EMPTY_DATABASE, home / "database")
    env = {"LESSONLOOP_HOME": str(home), "LESSONLOOP_PORT": "0", "LESSONLOOP_EMBEDDINGS": "off"}
    command = ["node", ROOT / "dist/cli/bin.cjs", "up"]
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("is running" in line for line in process.stdout), "The server did not start."
            url = json.loads((home / "server.json").read_text())["url"]
            yield Person(url, json.loads((home / "admin.json").read_text())["token"])
        finally:
            process.terminate()
            process.communicate()


class Person:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def __call__(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = httpx.request(
            method, f"{self.url}/api/v1{path}", json=body or None, headers=headers, timeout=150
        )
        assert reply.is_success, reply.text
        return reply.json()


@pytest.fixture
def reviewer(server):
    """A reviewer in an organisation of the test's own."""
    token = server("POST", "/tokens", role="reviewer", user="ada", org=uuid.uuid4().hex)["token"]
    return Person(server.url, token)
