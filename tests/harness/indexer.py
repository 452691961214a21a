"""Builds a history index for each server that a test starts."""

from harness.client import run


class Indexer:
    """The builder knows nothing of the server's secrets and screen, which is the harder case.
    With `rng`, the index lacks a random number of the newest commits."""

    def __init__(self, folder, rng=None):
        self.folder = folder
        self.rng = rng

    def __call__(self, repository, env):
        env = env | {"XDG_CACHE_HOME": str(self.folder)}
        if self.rng is None:
            run("-C", repository, "index", env=env)
            return env
        # Two segments, where the history is long enough.
        for depth in sorted(self.rng.sample([1, 2, 3, 5, 8, 13, 21], 2), reverse=True):
            run("-C", repository, "index", "--sealed", "--revision", f"HEAD~{depth}", env=env)
        return env
