"""The word being typed, or the next one, as a short list."""

from lsprotocol import types

from meant.lsp.predictions import suggests_in
from meant.lsp.server import MeantServer
from meant_lm.predict.predictor import Predictor, Request

_LIST_LENGTH = 5


def register(server: MeantServer) -> None:
    # With no trigger characters, a space opens no list, and Enter still starts a new line.
    @server.feature(types.TEXT_DOCUMENT_COMPLETION)
    async def complete(params: types.CompletionParams) -> types.CompletionList:
        document = server.documents.get(params.text_document.uri)
        if document is None:
            return types.CompletionList(is_incomplete=False, items=[])
        text, offset = document.text, document.text.offset(params.position)
        trigger = params.context and params.context.trigger_kind
        is_invited = trigger in (None, types.CompletionTriggerKind.Invoked)

        def items(predictor: Predictor, request: Request) -> list[types.CompletionItem]:
            typed = request.cursor.typed
            predictions = predictor.predict(request, _LIST_LENGTH) if typed or is_invited else []
            replaced = text.range(offset - len(typed), offset)
            return [
                types.CompletionItem(
                    word,
                    kind=types.CompletionItemKind.Text,
                    # Every item matches the typed letters equally, which leaves the order to us.
                    # The rest of the word lets it outlive the letters typed while we answered.
                    filter_text=typed + word[len(typed) :],
                    sort_text=str(rank),
                    text_edit=types.TextEdit(replaced, word),
                )
                for rank, word in enumerate(prediction.word for prediction in predictions)
            ]

        with server.pace.urgently():
            found = await server.predictions.ask(
                document, offset, lambda s: s.completion and suggests_in(document, s), items
            )
        # Incomplete, so that the editor asks again at each letter and does not filter by itself.
        return types.CompletionList(is_incomplete=found is not None, items=found or [])
