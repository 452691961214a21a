"""Calls with JSON in and out. The typed methods of Reader are generated on top of these."""

import json
import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from ctypes import c_char_p, c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, cast

from fossick._library import ERROR, OUT_OF_MEMORY, REFUSED, library, take_text

if TYPE_CHECKING:
    from fossick._tools import Citation, CitationCheck, Coverage, Preload, Refusal

_encode = json.JSONEncoder(default=os.fspath).encode


class UsageError(Exception):
    """The host's mistake: a wrong option, a repository that cannot be opened, an unknown tool."""


class RefusedError(Exception):
    """A call served no page, or a source was not bound or preloaded. The message says why."""

    def __init__(self, sentence: str, refusal: Refusal) -> None:
        super().__init__(sentence, refusal)
        self.refusal = refusal
        self.code = refusal["code"]

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Reply:
    text: str  # For the model: the page's JSON, or the refusal's sentence.
    is_refusal: bool
    _details: str

    @property
    def refusal(self) -> Refusal | None:
        return json.loads(self._details) if self.is_refusal else None

    @property
    def citation(self) -> Citation | None:
        return None if self.is_refusal else json.loads(self._details)


class _Handle:
    """Frees a pointer once nothing refers to it, so never under a running call."""

    def __init__(self, pointer: int | None, free: Callable[[int], None]) -> None:
        if pointer is None:
            raise MemoryError
        self._as_parameter_ = c_void_p(pointer)
        weakref.finalize(self, free, pointer).atexit = False


class Cancellation:
    """Lets one thread stop the calls that another makes with it."""

    def __init__(self) -> None:
        self._handle = _Handle(
            library.fossick_cancellation_new(), library.fossick_cancellation_free
        )

    def cancel(self) -> None:
        library.fossick_cancel(self._handle)


def _checked(status: int, text: c_char_p) -> str:
    if status == OUT_OF_MEMORY:
        raise MemoryError
    if status == ERROR:
        raise UsageError(take_text(text))
    return take_text(text)


def _accepted(status: int, text: c_char_p) -> str:
    """As _checked(), for the functions that hand out a refusal's JSON in place of a result."""
    if status != REFUSED:
        return _checked(status, text)
    refusal = json.loads(take_text(text))
    raise RefusedError("{code}. {message} {remediation}".format(**refusal), refusal)


def _given(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


class Connection:
    def __init__(self, options: Mapping[str, object]) -> None:
        pointer, error = c_void_p(), c_char_p()
        _accepted(library.fossick_open(_encode(_given(options)).encode(), pointer, error), error)
        self._handle: _Handle | None = _Handle(pointer.value, library.fossick_close)
        self._prefix = str(options.get("toolPrefix") or "")
        # Typed methods give pages as objects, whatever a model gets.
        self._as_json = {"pageFormat": "json"} if options.get("pageFormat") == "text" else {}

    def close(self) -> None:
        """Frees the reader, as soon as the calls that are running have ended."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def tools(self) -> list[dict[str, Any]]:
        """Each granted tool's `name`, `description` and `inputSchema`, to hand to a model."""
        text = c_char_p()
        tools = _checked(library.fossick_list_tools(self._open_handle(), text), text)
        return cast("list[dict[str, Any]]", json.loads(tools))

    def call(
        self,
        tool: str,
        arguments: str | Mapping[str, object] = "",
        cancellation: Cancellation | None = None,
    ) -> Reply:
        """Calls a tool as a model asked for it. A refusal is a reply, and no exception."""
        encoded = arguments if isinstance(arguments, str) else _encode(arguments)
        # C would take a NUL for the end. This byte is as wrong in a name or in JSON, and is seen.
        name, request = (
            each.encode(errors="surrogatepass").replace(b"\0", b"\xff") for each in (tool, encoded)
        )
        text, details = c_char_p(), c_char_p()
        flag = cancellation and cancellation._handle
        status = library.fossick_call(self._open_handle(), name, request, flag, text, details)
        return Reply(_checked(status, text), status == REFUSED, take_text(details))

    def binding(self) -> dict[str, Any]:
        """The sources' digests and spans, sealed by one SHA-256."""
        return cast("dict[str, Any]", self._ask("binding"))

    def begin_step(self) -> Coverage:
        """Gives a fresh budget. What was read stays read."""
        return cast("Coverage", self._ask("beginStep"))

    def preload(self) -> Preload:
        """Reads the unread spans that fit the budget, for the model's prompt."""
        return cast("Preload", self._ask("preload"))

    def coverage(self) -> Coverage:
        return cast("Coverage", self._ask("coverage"))

    def check_citations(self, patch: str) -> CitationCheck:
        """Finds the sentences that a patch to the pin adds, and that this step has not cited."""
        return cast("CitationCheck", self._ask("checkCitations", patch=patch))

    def _ask(self, request: str, **arguments: str) -> object:
        text, encoded = c_char_p(), _encode(arguments).encode()
        status = library.fossick_ask_evidence(self._open_handle(), request.encode(), encoded, text)
        return json.loads(_accepted(status, text))

    def _open_handle(self) -> _Handle:
        if (handle := self._handle) is None:
            raise UsageError("the reader is closed")
        return handle

    def _page(
        self, tool: str, arguments: Mapping[str, object], cancellation: Cancellation | None
    ) -> dict[str, Any]:
        reply = self.call(self._prefix + tool, _given(arguments) | self._as_json, cancellation)
        if refusal := reply.refusal:
            raise RefusedError(reply.text, refusal)
        return cast("dict[str, Any]", json.loads(reply.text))

    def _pages(
        self, tool: str, arguments: Mapping[str, object], cancellation: Cancellation | None
    ) -> Iterator[dict[str, Any]]:
        while True:
            page = self._page(tool, arguments, cancellation)
            arguments = {"cursor": page.get("nextCursor")}
            yield page
            if arguments["cursor"] is None:
                return
