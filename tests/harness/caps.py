import ctypes
import os
import resource


def cap():
    """Bounds a child's memory and CPU time, unless sanitizers need more."""
    if not os.environ.get("FOSSICK_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def obey_file_modes():
    """Takes from root the right to write anywhere. It does nothing for another user."""
    drop_from_bounding_set, override_modes = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_modes)
