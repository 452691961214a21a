import os
import resource


def cap():
    """Bounds a child's memory and CPU time, unless sanitizers need more."""
    if not os.environ.get("FOSSICK_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
