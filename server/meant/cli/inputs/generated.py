"""Telling the files that nobody wrote by hand."""

import codecs
import re

HEAD_BYTES = 8000

_NAME = re.compile(r"(\.min\.(js|css)|[-.]lock\.(json|ya?ml)|_pb2(_grpc)?\.pyi?|\.pb\.\w+)$")
_MARKUP_COMMENT = re.compile(r"<!--.*?-->|^(?:%|//|\.\.) [^\r\n]*", re.DOTALL | re.MULTILINE)
_NOTICE = re.compile(
    r"@generated\b|<auto-?generated|^(?=.*generated\b)(?=.*\b(do not|don't) (edit|modify)\b)",
    re.DOTALL | re.IGNORECASE,
)


def is_binary(head: bytes) -> bool:
    return b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def has_generated_name(name: str) -> bool:
    return bool(_NAME.search(name))


def says_it_is_generated(source: str, is_source_code: bool) -> bool:
    """Prose may well speak of generated files, so there only a comment counts."""
    top = "\n".join(source[:2000].splitlines()[:8])
    return bool(_NOTICE.search(top if is_source_code else " ".join(_MARKUP_COMMENT.findall(top))))
