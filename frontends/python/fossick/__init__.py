"""Reads git history without git.

with fossick.Reader(".") as reader:
    for page in reader.iter_search("TODO"):
        print(page["matches"])
"""

from fossick._core import Cancellation as Cancellation
from fossick._core import RefusedError as RefusedError
from fossick._core import Reply as Reply
from fossick._core import UsageError as UsageError
from fossick._library import library
from fossick._tools import *  # noqa: F403

__version__: str = library.fossick_version().decode()
