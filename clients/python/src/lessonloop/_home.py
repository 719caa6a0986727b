import contextlib
import hashlib
import json
import os
import tempfile
from pathlib import Path

import httpx


def home_folder(given: str | os.PathLike[str] | None) -> Path:
    return Path(os.path.expanduser(given or _setting("LESSONLOOP_HOME") or "~/.lessonloop"))


def find_server(home: Path, url: str | None, token: str | None) -> tuple[str, str]:
    """As given, else from the environment, else from the home, whose token goes to its own server only."""
    try:
        local = dict(json.loads((home / "server.json").read_text("utf-8-sig")))
    except (OSError, TypeError, ValueError):
        local = {}
    url = url or _setting("LESSONLOOP_URL") or local.get("url")
    if not url:
        raise ValueError("No Lessonloop server is known. Run `lessonloop up`, or set LESSONLOOP_URL.")
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{url} is not an http or https URL.")
    own = local.get("agentToken") if _origin(local.get("url", "")) == _origin(url) else None
    token = token or _setting("LESSONLOOP_TOKEN") or own
    if not token:
        raise ValueError(f"{url} needs a token. Give one, or set LESSONLOOP_TOKEN.")
    return url.rstrip("/"), token


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _origin(url: str) -> tuple[str, str, int | None]:
    parsed = httpx.URL(url)
    return parsed.scheme, "127.0.0.1" if parsed.host == "localhost" else parsed.host, parsed.port


class LastRules:
    """The rules that were last fetched, kept in the home folder too, so that a new process has them."""

    def __init__(self, home: Path, token: str) -> None:
        self._folder = home / "last-rules"
        self._token = token
        self._known: dict[str, str] = {}

    def get(self, name: str) -> str:
        try:
            return self._known.get(name) or self._path(name).read_text("utf-8")
        except (OSError, ValueError):
            return ""

    def set(self, name: str, text: str) -> None:
        if self._known.get(name) == text:
            return
        self._known[name] = text
        with contextlib.suppress(OSError):  # On a read-only disk they last as long as the process.
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as draft:
                draft.write(text.encode())
            os.replace(draft.name, self._path(name))

    def _path(self, name: str) -> Path:
        """Named by the token too, so that no organisation meets another's rules."""
        return self._folder / hashlib.sha256(f"{self._token} {name}".encode()).hexdigest()
