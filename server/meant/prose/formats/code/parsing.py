"""Scans the main languages with tree-sitter. What to find in each is in `queries/`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

from tree_sitter import Language, Node, Query, QueryCursor

from meant.prose.formats.code.bounds import parse
from meant.prose.formats.code.chunks import closers
from meant.prose.formats.code.scan import Literal, Scan, Sort
from meant.prose.rules import names

_QUERIES = Path(__file__).with_name("queries")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_COMMENT_IN_MACRO = re.compile(rb'(?>(?:"(?:\\.|[^"\\])*"|[^"/]|/(?!/))*)(?=//[^\n]*\Z)')
_BLOCK_SCALAR = re.compile(r"(?<!\S)[|>][-+\d]*+[ \t]*+(?:#|$)", re.MULTILINE)
_CODE_ELEMENTS = names("code kbd pre samp script style var Code CodeBlock")
_KEYS_OF_DATA = names("example examples default const enum")


@dataclass(frozen=True, eq=False)
class Grammar:
    package: str
    queries: str
    entry: str = "language"
    probe: str = '// """ */ ` )" "#'
    """A comment that would close any literal. It is read as one only if none is open."""
    opening: str = ""  # What a file must have had, for code to follow.
    opens_block: re.Pattern[str] | None = None
    window: int = 5120
    needs_headers = True

    @cached_property
    def _language(self) -> Language:
        return Language(getattr(import_module(f"tree_sitter_{self.package}"), self.entry)())

    @cached_property
    def _query(self) -> Query:
        files = [_QUERIES / f"{name}.scm" for name in self.queries.split()]
        return Query(self._language, "".join(file.read_text("utf-8") for file in files))

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        before = self.opening + headers if headers else ""
        after = f"\n{self.probe}\n{closers(open_headers, self.opens_block)}\n"
        # A byte for each character, and the carriage returns that the mask made spaces of.
        code = _NOT_ASCII.sub("x", before + chunk + after).replace(" \n", "\r\n").encode()
        if not (tree := parse(self._language, code, self.package == "yaml")):
            return Scan([Literal(0, len(chunk), Sort.DATA)], is_lost=True)
        found = QueryCursor(self._query, match_limit=256).captures(tree.root_node)
        candidates = _literals(found, code, len(before), tree.root_node.has_error)
        low, high = len(before), len(before) + len(chunk)
        literals, reached, is_open = [], low, True
        for start, end, sort, is_doubtful in sorted(candidates, key=_order):
            is_open &= not (sort is Sort.COMMENT and start == high + 1 >= reached)
            if reached < end and start < high and (start >= reached - 1 or reached == low):
                start, reached = max(start, reached), end
                literals.append(Literal(start - low, min(end, high) - low, sort, is_doubtful))
        spans = sorted(node.byte_range for node in found.get("name", ()))
        definitions = [(start - low, end - low) for start, end in spans if low <= start < high]
        is_in_block = self.package == "yaml" and _BLOCK_SCALAR.search(open_headers) is not None
        return Scan(literals, definitions, is_open or is_in_block)


def _order(literal: Literal) -> tuple[int, int]:
    return literal.start, literal.sort.value


def _literals(
    found: dict[str, list[Node]], code: bytes, low: int, has_errors: bool
) -> Iterator[Literal]:
    for sort in (Sort.DATA, Sort.STRING, Sort.ATTRIBUTE):
        yield from (Literal(*node.byte_range, sort) for node in found.get(sort.name.lower(), ()))
    for node in found.get("comment", ()):
        start, end = node.byte_range
        yield Literal(start, end, Sort.COMMENT, has_errors and _may_be_in_string(node, code))
    for node in found.get("statement", ()):
        yield Literal(*node.byte_range, Sort.DOCSTRING, has_errors or not _is_docstring(node, low))
    has_examples = "description" in found and any(key.encode() in code for key in _KEYS_OF_DATA)
    for node in found.get("description", ()):
        is_data = has_examples and _is_example(node)
        yield Literal(*node.byte_range, Sort.DATA if is_data else Sort.DESCRIPTION)
    for node in found.get("macro", ()):
        if comment := _COMMENT_IN_MACRO.match(code, *node.byte_range):
            yield Literal(comment.end(), node.end_byte, Sort.COMMENT)
    for element in {node.parent for node in found.get("text", ())}:
        yield from _texts(element) if element else ()


def _may_be_in_string(comment: Node, code: bytes) -> bool:
    """A parser that has lost its way takes the rest of "http://..." for a comment."""
    line = code[comment.start_byte - comment.start_point.column : comment.start_byte]
    is_lost = comment.parent is None or comment.parent.is_error
    return is_lost or any(line.count(quote) % 2 for quote in b"\"'`")


def _is_docstring(string: Node, low: int) -> bool:
    """Whether it is the first statement of a module, class or function that starts in the chunk."""
    statement = string.parent
    body = statement.parent if statement else None
    if not statement or not body or _text(string).lstrip("rR")[0] not in "uU\"'":
        return False
    before = statement.prev_named_sibling
    while before and before.type == "comment":
        before = before.prev_named_sibling
    if body.type == "module":
        return before is None and low == 0
    owner = body.parent
    is_definition = owner and owner.type.endswith("_definition") and owner.start_byte >= low
    return before is None and bool(is_definition)


def _is_example(node: Node) -> bool:
    """Whether it stands in sample data. A response or a property can be called "default" too."""
    keys = []
    ancestor = node.parent
    while ancestor:
        if ancestor.type.endswith("pair") and (key := ancestor.child_by_field_name("key")):
            keys.append(_text(key).strip("\"'"))
        ancestor = ancestor.parent
    return any(
        key in _KEYS_OF_DATA and above not in ("responses", "properties")
        for key, above in zip_longest(keys, keys[1:])
    )


def _texts(element: Node) -> Iterator[Literal]:
    """Each run of text, entities and plain expressions between the tags of a JSX element."""
    children = element.children
    name = children[0].child_by_field_name("name")
    if name and _text(name) in _CODE_ELEMENTS:
        yield Literal(*element.byte_range, Sort.DATA)
        return
    run: list[Node] = []
    for child in [*children, None]:
        if child and _is_in_sentence(child):
            run.append(child)
        elif run:
            yield from _text_of(run)
            run = []


def _is_in_sentence(node: Node) -> bool:
    if node.type == "jsx_expression":
        return not any(sign in _text(node) for sign in ("<", "/*", "//"))
    return node.type in ("jsx_text", "html_character_reference")


def _text_of(run: Sequence[Node]) -> Iterator[Literal]:
    before, after = run[0].prev_sibling, run[-1].next_sibling
    if before and after and any(node.type == "jsx_text" and _text(node).strip() for node in run):
        yield Literal(before.end_byte - 1, after.start_byte + 1, Sort.TEXT)


def _text(node: Node) -> str:
    return (node.text or b"").decode()


_HASH_PROBE = "# \"\"\" ''' `"
_RUBY_BLOCK = re.compile(
    r"^\s*(?:class|module|def|if|unless|case|while|until|begin)\b|\bdo(?: \|.*\|)?\s*$"
)
GRAMMARS = {
    "bash": Grammar("bash", "bash", probe=_HASH_PROBE),
    "cpp": Grammar("cpp", "cpp"),
    "csharp": Grammar("c_sharp", "csharp"),
    "go": Grammar("go", "go"),
    "java": Grammar("java", "java"),
    "javascript": Grammar("javascript", "ecmascript javascript jsx"),
    "json": Grammar("json", "json"),
    "php": Grammar("php", "php", "language_php", "// \" ' */", opening="<?php\n"),
    "python": Grammar("python", "python", probe=_HASH_PROBE),
    "ruby": Grammar("ruby", "ruby", probe=f"{_HASH_PROBE} )]}}/", opens_block=_RUBY_BLOCK),
    "rust": Grammar("rust", "rust", probe='// "#### */ */ */'),
    "tsx": Grammar("typescript", "ecmascript typescript jsx", "language_tsx"),
    "typescript": Grammar("typescript", "ecmascript typescript", "language_typescript"),
    "yaml": Grammar("yaml", "yaml", probe=_HASH_PROBE, window=3072),
}
