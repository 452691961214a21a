"""Declares the functions of <fossick/fossick.h>. ctypes releases the GIL while one runs."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_void_p
from pathlib import Path

OK, REFUSED, ERROR, OUT_OF_MEMORY = range(4)

try:
    library = ctypes.CDLL(str(Path(__file__).with_name("libfossick.so")))
except OSError as error:
    packages = "libdeflate0, libre2-9, libssl3 and zlib1g"
    raise ImportError(f"{error}; on Debian and Ubuntu, fossick needs {packages}") from error

_TEXT = POINTER(c_char_p)
for _name, _result, _parameters in (
    ("version", c_char_p, []),
    ("open", c_int, [c_char_p, POINTER(c_void_p), _TEXT]),
    ("list_tools", c_int, [c_void_p, _TEXT]),
    ("call", c_int, [c_void_p, c_char_p, c_char_p, c_void_p, _TEXT, _TEXT]),
    ("ask_evidence", c_int, [c_void_p, c_char_p, c_char_p, _TEXT]),
    ("cancellation_new", c_void_p, []),
    ("cancel", None, [c_void_p]),
    ("cancellation_free", None, [c_void_p]),
    ("free", None, [c_char_p]),
    ("close", None, [c_void_p]),
):
    _function = getattr(library, f"fossick_{_name}")
    _function.restype, _function.argtypes = _result, _parameters


def take_text(pointer: c_char_p) -> str:
    """Copies a string that the library has handed out, and frees it."""
    text = pointer.value
    if text is None:
        return ""
    library.fossick_free(pointer)
    return text.decode(errors="replace")
