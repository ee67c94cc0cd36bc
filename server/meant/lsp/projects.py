"""The workspace's projects, kept in step with their files and with the editor's settings."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from meant.check.preferences import ProjectWords
from meant.lsp import word_index
from meant.project import Project, find_root
from meant.project.settings import is_setting

log = logging.getLogger(__name__)

Place = tuple[Path | None, str | None]
"""A project's root, and the URI of the workspace folder whose editor settings it takes."""

_SECTION = "meant"
_EXTENSIONS_OWN = {"path", "trace", "enabled"}
_SECONDS_FOR_SETTINGS = 2
_SECONDS_BETWEEN_INDEXES = 5
"""An editor may save every second."""


def path_of(uri: str) -> Path | None:
    """A notebook's cell has the path of its notebook."""
    if uri.startswith("vscode-notebook-cell:/"):
        uri = f"file://{urlsplit(uri).path}"
    path = to_fs_path(uri)
    return Path(path) if path else None


class Projects:
    def __init__(
        self, server: LanguageServer, warn: Callable[[str], None], on_change: Callable[[], None]
    ) -> None:
        self._server = server
        self._warn, self._on_change = warn, on_change
        self._initial: dict[str, Any] = {}
        self._pushed: dict[str, Any] = {}
        self._pulled: dict[str | None, dict[str, Any]] = {}
        self._places: dict[Path | None, Place] = {}
        self._loaded: dict[Place, Project] = {}
        self._lock = asyncio.Lock()
        self._unindexed: set[Place] = set()
        self._indexing: asyncio.Task[None] | None = None

    def __iter__(self) -> Iterator[Project]:
        return iter(self._loaded.values())

    async def of(self, path: Path | None) -> Project:
        """A document without a path belongs to the first workspace folder."""
        folder = path and path.parent
        if folder in self._places and (project := self._loaded.get(self._places[folder])):
            return project
        async with self._lock:
            place = self._places[folder] = await asyncio.to_thread(self._place, folder)
            return self._loaded.get(place) or await self._load(place)

    def set_initial_options(self, options: object) -> None:
        if isinstance(options, dict):
            self._initial = _section(options.get(_SECTION, options))

    def set_editor_settings(self, settings: object) -> None:
        """Takes effect at the next reload. Some editors send other servers' settings too."""
        self._pulled = {}
        if isinstance(settings, dict):
            flat = {key: value for key, value in settings.items() if is_setting(key)}
            self._pushed = _section(settings.get(_SECTION, flat))

    def are_stale(self) -> bool:
        return any(project.is_stale() for project in self._loaded.values())

    async def reload(self, paths: Callable[[], Iterable[Path | None]]) -> None:
        """Loads the projects of these documents anew, and drops the rest."""
        async with self._lock:
            folders = {path and path.parent for path in paths()}
            before = {folder: self._loaded.get(place) for folder, place in self._places.items()}
            places = await asyncio.to_thread(lambda: {f: self._place(f) for f in folders})
            self._loaded = {place: await self._load(place) for place in set(places.values())}
            self._places = places
            if any(self._loaded[place] != before.get(f) for f, place in places.items()):
                self._on_change()

    def index_again(self, *places: Place) -> None:
        """Brings the words of these projects, or of all, up to date in the background."""
        self._unindexed.update(places or self._loaded)
        if self._indexing is None or self._indexing.done():
            self._indexing = asyncio.create_task(self._index())

    async def _index(self) -> None:
        while self._unindexed:
            places, self._unindexed = self._unindexed, set()
            for place in places:
                try:
                    await self._index_one(place)
                except Exception:
                    log.exception("A project's words could not be gathered.")
            await asyncio.sleep(_SECONDS_BETWEEN_INDEXES)

    async def _index_one(self, place: Place) -> None:
        if not (project := self._loaded.get(place)) or project.root is None:
            return
        words = await word_index.in_the_background(project)
        async with self._lock:
            if (project := self._loaded.get(place)) and words != project.preferences.project_words:
                self._loaded[place] = project.with_words(words)
                self._on_change()

    def _place(self, folder: Path | None) -> Place:
        workspace = self._server.workspace
        uris = [entry.uri for entry in list(workspace.folders.values())] or [workspace.root_uri]
        workspaces = {path: uri for uri in uris if uri and (path := path_of(uri))}
        folder = folder or next(iter(workspaces), None)
        if folder is None:
            return None, None
        nearest = next((path for path in (folder, *folder.parents) if path in workspaces), None)
        return find_root(folder, nearest), workspaces[nearest] if nearest else None

    async def _load(self, place: Place) -> Project:
        root, scope = place
        if scope not in self._pulled:
            pulled = self._pulled
            pulled[scope] = await self._pull(scope)
        editor = self._initial | self._pushed | self._pulled.get(scope, {})
        project = await asyncio.to_thread(Project.load, root, editor)
        old = self._loaded.get(place)
        words = old.preferences.project_words if old else await word_index.if_quick(project)
        project = project.with_words(words or ProjectWords())
        if words is None or (old and old.settings.exclude != project.settings.exclude):
            self.index_again(place)
        for problem in project.problems:
            if old is None or problem not in old.problems:
                self._warn(problem)
        self._loaded[place] = project
        return project

    async def _pull(self, scope: str | None) -> dict[str, Any]:
        workspace = self._server.client_capabilities.workspace
        if workspace and workspace.configuration:
            params = types.ConfigurationParams([types.ConfigurationItem(scope, _SECTION)])
            with suppress(JsonRpcException, TimeoutError):
                asking = asyncio.wrap_future(self._server.workspace_configuration(params))
                answers = await asyncio.wait_for(asyncio.shield(asking), _SECONDS_FOR_SETTINGS)
                return _section(answers[0] if answers else None)
        return {}


def _section(values: object) -> dict[str, Any]:
    items = values.items() if isinstance(values, dict) else ()
    return {key: value for key, value in items if key not in _EXTENSIONS_OWN}
