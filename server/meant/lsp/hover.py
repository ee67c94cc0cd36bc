"""Why a word is marked, in plain words."""

import asyncio
import re

from lsprotocol import types

from meant.check.finding import Finding
from meant.lsp.server import MeantServer

_MARKDOWN_PUNCTUATION = re.compile(r"[!#$&*+./:<=>@\[\\\]^_`{|}~()-]")


def register(server: MeantServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = server.documents.get(params.text_document.uri)
        if document is None or document.checked is None:
            return None
        text, checked = document.text, document.checked
        offset = text.offset(params.position)
        for then, now in document.shown():
            if now.start <= offset <= now.end:
                checker = await server.checker(checked.project)
                from meant.check.explain import phrase_counts

                counts = await asyncio.to_thread(phrase_counts, checker.model, checked.prose, then)
                contents = explanation(then, counts, _markup(server.client_capabilities))
                return types.Hover(contents, text.range(now.start, now.end))
        return None


def explanation(
    finding: Finding, counts: list[tuple[str, int]], kind: types.MarkupKind
) -> types.MarkupContent:
    def quoted(words: str) -> str:
        is_markdown = kind is types.MarkupKind.Markdown
        return '"{}"'.format(_MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", words) if is_markdown else words)

    if finding.fixes:
        shares = [f"- {quoted(fix.words)}: {_percent(fix.share)}" for fix in finding.fixes]
        rest = 1 - sum(fix.share for fix in finding.fixes)
        shares.append(f"- {quoted(finding.words)}, or something else: {_percent(rest)}")
        parts = ["What you probably meant:", "\n".join(shares)]
    else:
        parts = [f"Meant has no better word for {quoted(finding.words)}."]
    if counts:
        phrases = (f"- {quoted(phrase)}: {_times(count)}" for phrase, count in counts)
        parts += ["In the text that Meant learned from:", "\n".join(phrases)]
    return types.MarkupContent(kind, "\n\n".join(parts))


def _markup(capabilities: types.ClientCapabilities) -> types.MarkupKind:
    hover = capabilities.text_document and capabilities.text_document.hover
    takes_markdown = hover and types.MarkupKind.Markdown in (hover.content_format or ())
    return types.MarkupKind.Markdown if takes_markdown else types.MarkupKind.PlainText


def _percent(share: float) -> str:
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"


def _times(count: int) -> str:
    return {0: "rare or never seen", 1: "once"}.get(count, f"about {count:,} times")
