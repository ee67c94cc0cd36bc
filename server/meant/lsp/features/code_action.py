"""Quick fixes, Fix All, and the ways into and out of the lists."""

import re
from collections.abc import Iterator

from lsprotocol import types

from meant.check.finding import Finding, Fix
from meant.lsp.documents.document import Document, Snapshot
from meant.lsp.documents.marks import Span
from meant.lsp.features import commands
from meant.lsp.features.diagnostics import as_json
from meant.lsp.server import MeantServer

_QUICK_FIX, _FIX_ALL = "quickfix", "source.fixAll.meant"
_MAX_FINDINGS = 10
"""A selection of the whole document does not want a menu of every fix in it."""
_WORD = re.compile(r"\w+(?:(?!['’]s\b)['’-]\w+)*")
_REACH = 80


def register(server: MeantServer) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX, _FIX_ALL])
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        document, only = server.documents.get(params.text_document.uri), params.context.only

        def is_wanted(kind: str) -> bool:
            return any(each == "" or f"{kind}.".startswith(each + ".") for each in only or [""])

        if document and only and is_wanted(_FIX_ALL):
            # An editor asks for it by name on saving, which may be straight after a key.
            await document.is_checked.wait()
        if document is None or document.checked is None:
            return []
        menu = _Menu(server, document, document.checked)
        fixes = menu.quick_fixes(params) if is_wanted(_QUICK_FIX) else []
        actions = [*fixes, *(menu.fix_all() if is_wanted(_FIX_ALL) and (only or fixes) else ())]
        # An editor that asks by itself would show its light bulb on every listed word.
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if is_wanted(_QUICK_FIX) and not is_automatic:
            actions += menu.ways_back(params.range)
        return actions


class _Menu:
    """Works from the marks that the editor shows, so it never waits for a check."""

    def __init__(self, server: MeantServer, document: Document, checked: Snapshot) -> None:
        self._server, self._document = server, document
        self._project, self._prose = checked.setup.project, checked.prose
        self._checked = checked

    def quick_fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        # Some editors send the diagnostics of the whole line, wherever the cursor is.
        places = [params.range, *(mark.range for mark in params.context.diagnostics)]
        at_each = (self._shown(self._span(place)) for place in places[: _MAX_FINDINGS + 1])
        actions = []
        for then, now in next(filter(None, at_each), [])[:_MAX_FINDINGS]:
            (data,) = as_json([now], self._document.text)
            diagnostic = self._server.protocol.structure(data, types.Diagnostic)
            for rank, action in enumerate([*self._fixes(now), *self._ways_to_silence(then)]):
                action.diagnostics = [diagnostic]
                action.is_preferred = rank == 0 if action.edit else None
                actions.append(action)
        return actions

    def fix_all(self) -> Iterator[types.CodeAction]:
        if certain := [(now, now.fixes[0]) for _, now in self._shown() if now.certain]:
            yield self._edit(f"Make all certain fixes ({len(certain)})", certain, _FIX_ALL)

    def ways_back(self, place: types.Range) -> Iterator[types.CodeAction]:
        document, project, (start, end) = self._document, self._project, self._span(place)
        for then, _ in document.marked(document.unreviewed, (start, end))[:_MAX_FINDINGS]:
            entry = project.ignore_entry(then, self._prose, document.path)
            if entry in project.ignored:
                title, scope = f'Stop ignoring "{then.words}" here', project.scope_of(document.path)
                yield self._command(title, commands.STOP_IGNORING, entry, scope)
        for word in _WORD.finditer(document.text.source, max(start - _REACH, 0), start + _REACH):
            if word.start() <= start <= word.end():
                for scope in project.scopes_with_word(word[0]):
                    title = f'Remove "{word[0]}" from {scope} words'
                    yield self._command(title, commands.REMOVE_WORD, word[0], scope)

    def _fixes(self, finding: Finding) -> Iterator[types.CodeAction]:
        for fix in finding.fixes:
            yield self._edit(f'Change to "{fix.words}"', [(finding, fix)])
        if finding.fixes and len(everywhere := list(self._all_like(finding))) > 1:
            every = "every" if finding.unknown_word else "every marked"
            title = f'Change {every} "{finding.words}" to "{finding.fixes[0].words}"'
            yield self._edit(title, everywhere)

    def _all_like(self, finding: Finding) -> Iterator[tuple[Finding, Fix]]:
        """Each with its own fix, which keeps its capitals and markup. The others go unseen."""
        typed, meant = finding.words.casefold(), finding.fixes[0].words.casefold()
        for then, now in self._shown():
            if now.words.casefold() == typed:
                fix = next((fix for fix in now.fixes if fix.words.casefold() == meant), None)
                if fix and (now.start == finding.start or self._is_safe(then, fix)):
                    yield now, fix

    def _is_safe(self, finding: Finding, fix: Fix) -> bool:
        span = finding.start, finding.end
        return any(
            passage.start <= finding.start < passage.end
            and self._prose.is_safe_to_change(passage, *span, fix.replacement)
            for passage in self._checked.around(span).passages
        )

    def _ways_to_silence(self, finding: Finding) -> Iterator[types.CodeAction]:
        project, path = self._project, self._document.path
        if word := finding.unknown_word:
            for scope in ("project", "user") if project.root else ("user",):
                title = f'Add "{word}" to {scope} words'
                yield self._command(title, commands.ADD_WORD, word, scope)
        entry, scope = project.ignore_entry(finding, self._prose, path), project.scope_of(path)
        yield self._command(f'Ignore "{finding.words}" here', commands.IGNORE, entry, scope)

    def _shown(self, span: Span | None = None) -> list[tuple[Finding, Finding]]:
        document = self._document
        return document.marked(document.marks.shown, span or (0, len(document.text.source)))

    def _span(self, place: types.Range) -> Span:
        return self._document.text.offset(place.start), self._document.text.offset(place.end)

    def _command(self, title: str, name: str, line: str, scope: str) -> types.CodeAction:
        command = types.Command(title, command=name, arguments=[self._document.uri, line, scope])
        return types.CodeAction(title, _QUICK_FIX, command=command)

    def _edit(
        self, title: str, fixes: list[tuple[Finding, Fix]], kind: str = _QUICK_FIX
    ) -> types.CodeAction:
        document = self._document
        ranges = document.text.ranges([(finding.start, finding.end) for finding, _ in fixes])
        edits = [
            types.TextEdit(at, fix.replacement) for at, (_, fix) in zip(ranges, fixes, strict=True)
        ]
        edit = types.WorkspaceEdit({document.uri: edits})
        workspace = self._server.client_capabilities.workspace
        if workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes:
            # With the version, an editor can refuse the fix if the text has moved on.
            named = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(named, edits)])
        return types.CodeAction(title, kind, edit=edit)
