"""What the tests and the benchmarks share: git as the oracle, a client, and repository builders."""
