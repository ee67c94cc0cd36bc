"""VS Code's real workbench, served by code-server and driven in Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SCREENSHOTS = ROOT / "build/screenshots"
STATUS = '.statusbar-item[id^="meant.meant"]'
GHOST = ".ghost-text-decoration, .ghost-text-decoration-preview"
SUGGESTIONS = ".suggest-widget.visible .monaco-list-row"
USER_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    # These come a moment after a key, or not at all if another is quicker.
    "html.autoClosingTags": False,
    "html.autoCreateQuotes": False,
    "security.workspace.trust.startupPrompt": "never",
    "security.workspace.trust.banner": "never",
}


@contextmanager
def served(folder, **machine_settings):
    """The address of a code-server that has the .vsix that `npm run package` made."""
    # Its launcher would take whatever Node is first on the PATH.
    prefix = Path(shutil.which("code-server")).parents[1]
    command = [
        prefix / "bin/node",
        prefix / "share/code-server/out/node/entry.js",
        *("--user-data-dir", folder / "data", "--extensions-dir", folder / "extensions"),
    ]
    for scope, settings in [("User", USER_SETTINGS), ("Machine", machine_settings)]:
        (folder / "data" / scope).mkdir(parents=True)
        (folder / "data" / scope / "settings.json").write_text(json.dumps(settings))
    environment = {**os.environ, "EXTENSIONS_GALLERY": "{}"}
    vsix = ROOT / "vscode-extension/meant.vsix"
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            listening = next(line for line in server.stdout if "HTTP server listening" in line)
            yield re.search(r"http://\S+", listening)[0]
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@contextmanager
def pages(address, count=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        expect.set_options(timeout=120_000)
        size = {"width": 900, "height": 460}
        opened = [browser.new_page(viewport=size, locale="en-US") for _ in range(count)]
        for page in opened:
            page.route(lambda url: not url.startswith(address), lambda route: route.abort())
            page.set_default_timeout(120_000)
        try:
            yield opened
        finally:
            for number, page in enumerate(opened):
                page.screenshot(path=SCREENSHOTS / f"last-{number}.png")
            browser.close()


def open_file(page, name):
    page.get_by_role("treeitem", name=name).dblclick()
    expect(page.locator(".tab.active")).to_contain_text(name)


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{title}")
    page.locator(".quick-input-list .monaco-list-row", has_text=title).first.click()
