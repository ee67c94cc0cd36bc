"""Tests and their fixtures, whose strings are mostly made up and often wrong on purpose."""

import re

_TEST_PATH = re.compile(
    r"(?:^|/)_*(?:tests?|specs?|e2e|fixtures?|test_?data|snapshots|mocks)_*/"
    r"|(?:^|[/._-])(?:tests?|spec|conftest|fixtures?)\.\w+$|(?:^|/)test_[^/]*$|\wTests?\.\w+$"
)
TEST_MODULE = re.compile(r"mod tests? \{")  # Rust keeps its tests at the end of the file they test.
# What a person reads when a test runs or fails.
BEFORE_MESSAGE = re.compile(
    r"\b(?:it|test|describe|context|[fF]ail|[sS]kipf?|Errorf?|Fatalf?|Logf?|reason=)[( ]?\s*\Z"
)


def is_test(path: str) -> bool:
    """`path` is from the project's root, with forward slashes."""
    return _TEST_PATH.search(path) is not None
