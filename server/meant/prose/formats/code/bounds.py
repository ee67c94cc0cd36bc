"""Keeps tree-sitter from nonsense, on which it takes quadratic time and memory, or crashes."""

import re
from time import thread_time

from tree_sitter import Language, Parser, Tree

from meant.prose.formats.code.scan import MOST_SECONDS

_BYTES_A_READ = 1024
_MOST_ERRORS = 60  # Each stands for a hundred steps of recovery.
_MOST_UNCLOSED = 400
_WIDEST_ERROR = 3000
# The YAML grammar overruns a buffer at about 250 levels.
_DEEP_YAML = re.compile(rb"[\r\n](?:[-?:]?[ \t]){100}")


def parse(language: Language, code: bytes, is_yaml: bool) -> Tree | None:
    """None if it is past a bound."""
    if _is_too_deep(code) or (is_yaml and _DEEP_YAML.search(b"\n" + code)):
        return None
    deadline, errors, is_late = thread_time() + MOST_SECONDS, 0, False

    def read(offset: int, _: object) -> bytes:
        nonlocal is_late
        is_late = thread_time() > deadline
        return b"" if is_late else code[offset : offset + _BYTES_A_READ]

    def gives_up(offset: int, is_in_error: bool) -> bool:
        nonlocal errors
        errors += is_in_error
        return errors > _MOST_ERRORS or thread_time() > deadline

    try:
        tree = Parser(language).parse(read, progress_callback=gives_up)
    except ValueError:
        return None
    tops = [tree.root_node, *tree.root_node.children[-1:]]
    is_heap = any(node.is_error and node.child_count > _WIDEST_ERROR for node in tops)
    return None if is_late or is_heap else tree


def _is_too_deep(code: bytes) -> bool:
    code = code.replace(b"<<", b"")
    pairs = (b"()", b"[]", b"{}", b"<>")
    return any(code.count(opener) - code.count(closer) > _MOST_UNCLOSED for opener, closer in pairs)
