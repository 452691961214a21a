"""Drives the program under test, which $FOSSICK names."""

import itertools
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOSSICK = os.path.abspath(os.environ.get("FOSSICK", ROOT / "build/release/fossick"))
STATELESS_META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


def run(*arguments, env=None, timeout=120, **options):
    """Runs the program to its end. A crash fails the test, whatever the test expects."""
    done = subprocess.run(
        [FOSSICK, *map(os.fspath, arguments)],
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=timeout,
        check=False,
        **options,
    )
    assert done.returncode in (0, 1, 2) and b"Sanitizer" not in done.stderr, done
    assert b"runtime error" not in done.stderr, done
    return done


def limit_flags(limits):
    return [word for name, value in limits.items() for word in ("--limit", f"{name}={value}")]


class RefusedError(Exception):
    def __init__(self, refusal, sentence):
        super().__init__(sentence)
        self.refusal = refusal


class Server:
    """A running `fossick serve`. Keyword arguments beyond the named ones are limits."""

    def __init__(self, repository, *flags, env=None, preexec_fn=None, **limits):
        env = self.prepare(repository, env or {})
        self.process = subprocess.Popen(
            [FOSSICK, "-C", os.fspath(repository), "serve", *map(str, flags), *limit_flags(limits)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | env,
            preexec_fn=preexec_fn,
        )
        self.ids = itertools.count(1)
        self.prefix = "history_"

    @staticmethod
    def prepare(_repository, env):
        """Returns the server's further environment. An Indexer takes this function's place."""
        return env

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind is not None:
            self.process.kill()
        output, errors = self.process.communicate(timeout=60)
        if kind is None:
            assert (self.process.returncode, output, errors) == (0, b"", b"")

    def send_line(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, method, **params):
        """Sends a request without waiting, and returns its id."""
        number = next(self.ids)
        message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        self.send_line(json.dumps(message).encode())
        return number

    def receive(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read().decode(errors="replace")
        return json.loads(line)

    def request(self, method, **params):
        number = self.send(method, **params)
        response = self.receive()
        assert response["id"] == number
        return response

    def result(self, tool, **arguments):
        name = self.prefix + tool
        return self.request("tools/call", name=name, arguments=arguments, _meta=STATELESS_META)[
            "result"
        ]

    def text(self, tool, **arguments):
        """One page's JSON text. Raises RefusedError."""
        result = self.result(tool, **arguments)
        if result["isError"]:
            raise RefusedError(result["_meta"]["fossick/refusal"], result["content"][0]["text"])
        return result["content"][0]["text"]

    def page(self, tool, **arguments):
        return json.loads(self.text(tool, **arguments))

    def texts(self, tool, **arguments):
        texts = [self.text(tool, **arguments)]
        while cursor := json.loads(texts[-1]).get("nextCursor"):
            texts.append(self.text(tool, cursor=cursor))
        return texts

    def pages(self, tool, **arguments):
        return [json.loads(text) for text in self.texts(tool, **arguments)]

    def refusal(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result["isError"], result
        return result["_meta"]["fossick/refusal"]

    def code(self, tool, **arguments):
        return self.refusal(tool, **arguments)["code"]

    def answer(self, tool, **arguments):
        return join_pages(tool, self.pages(tool, **arguments))


def join_pages(tool, pages):
    """The answer that a tool's pages make together, in a form that does not depend on the cuts."""

    def listed(key):
        return [entry for page in pages for entry in page[key] or []]

    if tool == "show":
        return "".join(page["text"] for page in pages)
    if tool == "diff":
        return join_pieces(listed("files"))
    if tool == "search":
        return join_matches(listed("matches"))
    if tool == "blame" and "runs" in pages[0]:
        return [line for run in listed("runs") for line in lines_of(run)]
    if tool == "commit":
        paged = ("startByte", "endByte", "totalBytes", "nextCursor")
        whole = {key: value for key, value in pages[0].items() if key not in paged}
        if whole["body"] is not None:
            whole["body"] = "".join(page["body"] for page in pages)
        return whole | {"files": None if whole["files"] is None else listed("files")}
    keys = {
        "log": "commits",
        "blame": "lines",
        "tags": "tags",
        "branches": "branches",
        "files": "entries",
        "grep": "matches",
    }
    return listed(keys[tool] if keys[tool] in pages[0] else "files")


def join_pieces(entries):
    files = []
    for entry in entries:
        start, end = entry.pop("startByte", 0), entry.pop("endByte", None)
        entry.pop("totalBytes", None)
        if start:
            assert len(files[-1]["patch"].encode()) == start
            files[-1]["patch"] += entry["patch"]
        else:
            files.append(entry)
        assert end is None or len(files[-1]["patch"].encode()) == end
    return files


def join_matches(parts):
    matches = []
    for part in parts:
        if not matches or matches[-1]["commit"] != part["commit"]:
            matches.append(part)
            continue
        # In line mode, one file's lines may go on over a cut.
        repeated = 1 if "lines" in part and part["files"][0] == matches[-1]["files"][-1] else 0
        for key, skipped in (("files", repeated), ("counts", repeated), ("lines", 0)):
            if key in part:
                matches[-1][key] += part[key][skipped:]
    return matches


def lines_of(run):
    source = {key: value for key, value in run.items() if key != "startLine"}
    return [
        source | {"line": run["startLine"] + i, "sourceLine": run["sourceLine"] + i, "text": text}
        for i, text in enumerate(run["text"].split("\n"))
    ]
