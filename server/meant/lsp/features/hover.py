"""What is wrong, the fix, and why, for a writer. `meant explain` has the full evidence."""

import asyncio
import re
from collections.abc import Iterable

from lsprotocol import types

from meant.check.explain import reasons
from meant.lsp.server import MeantServer

# With `.`, `:` and `@` escaped, no address becomes a link.
_MARKDOWN_PUNCTUATION = re.compile(r"[!#$&*+/:<=>@\[\\\]^_`{|}~()-]|\.(?!\s|$)")


def register(server: MeantServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = server.documents.get(params.text_document.uri)
        if document is None or document.checked is None:
            return None
        text, checked = document.text, document.checked
        offset = text.offset(params.position)
        for then, now in document.marked(document.marks.shown, (offset, offset)):
            why = await asyncio.to_thread(reasons, checked.setup.checker.model, checked.prose, then)
            contents = paragraphs([then.message, *why], _markup(server.client_capabilities))
            return types.Hover(contents, text.range(now.start, now.end))
        return None


def paragraphs(lines: Iterable[str], kind: types.MarkupKind) -> types.MarkupContent:
    """The lines quote the writer's text, which must stay text."""
    if kind is types.MarkupKind.Markdown:
        lines = (_MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", line) for line in lines)
    return types.MarkupContent(kind, "\n\n".join(lines))


def _markup(capabilities: types.ClientCapabilities) -> types.MarkupKind:
    hover = capabilities.text_document and capabilities.text_document.hover
    takes_markdown = hover and types.MarkupKind.Markdown in (hover.content_format or ())
    return types.MarkupKind.Markdown if takes_markdown else types.MarkupKind.PlainText
