"""Readers of manuals and source code. Each yields a file's documents as lists of paragraphs."""

import re
import textwrap
from collections.abc import Iterator

import pyromark
from selectolax.lexbor import LexborHTMLParser

from training.language.corpus.cleaning import CODE

_CHROME = (
    "head, script, style, nav, footer, form, button, svg, pre, sup, .headerlink, .viewcode-link, "
    "[role=navigation], [role=search], .sphinxsidebar, .sidebar, .related, .footer, .navheader, "
    ".navfooter, .toc, .toctree-wrapper, .contents.topic, .breadcrumbs, .docnav, .indextable, "
    "dt.sig, .field-list > dt, .section-number, .versionmodified, .admonition-title, .citation, "
    ".footnote-reference, .code-header, .out-of-band, .copyright-footer, .literallayout, "
    ".synopsis, .funcsynopsis, .cmdsynopsis, .memproto, .memberSignature, .member-signature, "
    ".SCodeFlow, .RktBlk, .RBoxed, .tocset, .navsettop, .navsetbottom, .src, .api_metadata, "
    "#leftnav, #toc, #footer, info, screen"
)
_INLINE_CODE = (
    "code, tt, kbd, samp, var, math, img, .math, .code, .literal, .command, .filename, "
    ".replaceable, .RktSym, .RktVar, .RktVal, .RktPn, .RktMod, .RktInBG, .stt, cmd, file, sys"
)
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, ul, ol, dl, table, "
    "section, summary, caption, figcaption, title, item, hr"
)
_BREAK = "\ue000"
_HEADING_NUMBER = re.compile(
    r"^\s*(?:(?:Chapter|Table|Figure|Example)\s)?[A-Z\d]{1,2}(?:\.\d+)*\.\s"
)


def html(text: str) -> Iterator[list[str]]:
    page = LexborHTMLParser(text)
    # Innermost first, since a node is gone once its ancestor is.
    for node in reversed(page.css(_CHROME)):
        node.replace_with("" if node.tag in ("a", "span", "sup") else _BREAK)
    for node in reversed(page.css(_INLINE_CODE)):
        node.replace_with(_BREAK if node.tag == "div" else CODE)
    for node in page.css("br"):
        node.replace_with(" ")
    for node in page.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    if page.body:
        yield [_HEADING_NUMBER.sub("", block) for block in page.body.text().split(_BREAK)]


def markdown(text: str) -> Iterator[list[str]]:
    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    return html(pyromark.html(text, options=options))


_LINE_COMMENTS = re.compile(r"(?:^[ \t]*//.*\n)+", re.MULTILINE)
_COMMENT_LEADER = re.compile(r"^[ \t]*//[/!]?", re.MULTILINE)
_TOOL_DIRECTIVE = re.compile(r"^(?:go:|\s*\+\w|nolint).*", re.MULTILINE)
_IDENTIFIER = re.compile(
    r"(?<![\w/.`-])(?:\w+\.)*(?:\w*[a-z][A-Z]\w*|\w+_\w+|[a-z]\w*\.[A-Z]\w*)(?:\.\w+)*(?![\w/`])"
)


def line_comments(text: str) -> Iterator[list[str]]:
    """The `//` comments of a source file, where indented lines are code."""
    if "DO NOT EDIT" in text[:2000]:
        return
    paragraphs = []
    for comment in _LINE_COMMENTS.findall(text):
        body = textwrap.dedent(_TOOL_DIRECTIVE.sub("", _COMMENT_LEADER.sub("", comment)))
        body = re.sub(r"(?s)```.*?```", "\n\n", body)
        body = re.sub(r"(?m)^(?:\t| {6}).*|^ *(?:[-*]|\d+[.)]) ", "\n\n", body)
        paragraphs += _IDENTIFIER.sub(CODE, body).split("\n\n")
    yield paragraphs


def jargon(text: str) -> Iterator[list[str]]:
    """The entries of the Jargon File, in dictd's layout."""
    for entry in re.split(r"\n(?=\S)", text):
        blocks = re.sub(r"[{}]", "", entry).split("\n\n")
        yield [re.sub(r"^\s*(?:\d+\. )?(?:\[.*?\] )?", "", b) for b in blocks if b[:4] == "    "]


def metamath(text: str) -> Iterator[list[str]]:
    """The comments of a Metamath database, where backticks enclose maths and ~ marks a label."""
    for comment in re.findall(r"(?s)\$\((.*?)\$\)", text):
        body = re.sub(r"(?s)\((?:Contributed|Revised|Proof\s|New\s+usage).*?\)", "", comment)
        body = re.sub(r"`[^`]*`|~\s+\S+|\[\w+\]", CODE, body)
        yield re.split(r"\n\s*\n", re.sub(r"(?<=\ufffc)\s+(?=[.,;:)])|\b_|_\b", "", body))


def xdoc(text: str) -> Iterator[list[str]]:
    """The topics of ACL2's manual: HTML in Lisp strings, with @(...) for code and links."""
    for topic in re.findall(r'(?s):long\s+"((?:[^"\\]|\\.)*)"', text):
        body = re.sub(r"(?s)@\(\{.*?\}\)|<code>.*?</code>", "<hr>", topic.replace('\\"', '"'))
        body = re.sub(r"@\(see\s+([a-z]+)\)", r"\1", body)
        body = re.sub(r"(?s)@\('.*?'\)|@\(.*?\)", CODE, body)
        yield from html(body.replace("``", '"').replace("''", '"'))


_MDOC_DISPLAY = re.compile(
    r"(?ms)^\.Bd .*?^\.Ed|^\.Sh (?:SYNOPSIS|SEE ALSO|AUTHORS).*?(?=^\.Sh|\Z)"
)
_MDOC_BREAKS = {"Pp", "Sh", "Ss", "It", "Bl", "El", "Dl", "Dd", "Dt", "Os", "Nd"}
_MDOC_WORDS = {"Em", "Sy", "Tn"}


def mdoc(text: str) -> Iterator[list[str]]:
    """A BSD manual page, in which nearly every macro inside a sentence names a piece of code."""
    lines = []
    for line in _MDOC_DISPLAY.sub(".Pp\n", text).replace("\\&", "").splitlines():
        macro, _, arguments = line[1:].partition(" ")
        if not line.startswith("."):
            lines.append(line)
        elif macro in _MDOC_BREAKS:
            lines.append(_BREAK)
        elif macro.isalpha():
            words = arguments.rstrip(" .,;:)")
            punctuation = arguments[len(words) :].replace(" ", "")
            lines.append((words if macro in _MDOC_WORDS else CODE) + punctuation)
    yield " ".join(lines).split(_BREAK)
