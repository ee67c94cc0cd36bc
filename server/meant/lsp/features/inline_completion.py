"""Ghost text: the rest of an unfinished word, or the next words. It only ever adds."""

import re

from lsprotocol import types

from meant.lsp.predictions import suggests_in
from meant.lsp.server import MeantServer
from meant_lm.predict.predictor import Predictor, Request

# Not at the start of a line or after a list's marker, where Tab indents.
_WRITING = re.compile(r"(?:[^\W\d_]|[^\W\d_]['’]|(?:[^\W\d_]{2}|\b[aI](?![.)]))[,;:]? )\Z")
_REACH = 80


def register(server: MeantServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    async def complete_inline(params: types.InlineCompletionParams) -> types.InlineCompletionList:
        document = server.documents.get(params.text_document.uri)
        if document is None:
            return types.InlineCompletionList([])
        text, offset = document.text, document.text.offset(params.position)
        source = text.source
        is_inside_word = source[offset : offset + 1].isalnum()
        if is_inside_word or not _WRITING.search(source, max(offset - _REACH, 0), offset):
            return types.InlineCompletionList([])

        def items(predictor: Predictor, request: Request) -> list[types.InlineCompletionItem]:
            typed = request.cursor.typed
            phrase = " ".join(predictor.phrase(request))
            if phrase == typed or not phrase.startswith(typed):
                return []
            replaced = text.range(offset - len(typed), offset)
            return [types.InlineCompletionItem(phrase, range=replaced)]

        found = await server.predictions.ask(
            document, offset, lambda s: s.inline_completion and suggests_in(document, s), items
        )
        return types.InlineCompletionList(found or [])
