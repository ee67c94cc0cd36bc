"""The real workbench, from a fresh install of the .vsix that `npm run package` made."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SCREENSHOTS = ROOT / "build/screenshots"
DRAFT = """# Moving the build

The new server is much larger then the old one.
Each job holds a mutex while it waits to recieve a reply.
Ask the zxqvrth team if it fails.
"""
NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 4,
    "metadata": {},
    "cells": [{"cell_type": "markdown", "metadata": {}, "source": "It was a succesful run."}],
}
USER_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "security.workspace.trust.banner": "never",
}


@pytest.fixture
def address(tmp_path, project):
    """Where code-server, with our extension, shows the project as an untrusted folder."""
    # Its launcher would take whatever Node is first on the PATH.
    prefix = Path(shutil.which("code-server")).parents[1]
    command = [
        prefix / "bin/node",
        prefix / "share/code-server/out/node/entry.js",
        *("--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "extensions"),
    ]
    (tmp_path / "data/User").mkdir(parents=True)
    (tmp_path / "data/User/settings.json").write_text(json.dumps(USER_SETTINGS))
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


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page(viewport={"width": 900, "height": 460}, locale="en-US")
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        yield page
        page.screenshot(path=SCREENSHOTS / "last.png")
        browser.close()


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{title}")
    page.locator(".quick-input-list .monaco-list-row", has_text=title).first.click()


def open_fixes(page, word):
    """Goes from mark to mark, by keyboard, and opens the menu on this one."""
    message = page.locator(".marker-widget .message")
    for _ in range(5):
        before = message.all_inner_texts()
        page.keyboard.press("F8")
        expect(message).to_be_visible()
        if before:
            expect(message).not_to_have_text(before[0], use_inner_text=True)
        if f'"{word}"' in message.inner_text():
            break
    page.keyboard.press("Escape")
    rows = page.locator(".action-widget .monaco-list-row")
    # VS Code drops the request if its own, for the light bulb, overtakes it.
    for _ in range(10):
        page.keyboard.press("Control+.")
        with suppress(AssertionError):
            expect(rows.first).to_be_visible(timeout=5000)
            break
    expect(rows.filter(has_text=f'"{word}"').first).to_be_visible()
    return rows


def type_until_suggested(page, text, word):
    """VS Code drops a list that the keys overtake, so on a busy machine the word is typed again."""
    suggestion = page.locator(".suggest-widget.visible .monaco-list-row.focused")
    letters = text.split()[-1]
    page.keyboard.type(text, delay=150)
    for _ in range(3):
        with suppress(AssertionError):
            expect(suggestion).to_contain_text(word, timeout=5000)
            return
        for _ in letters:
            page.keyboard.press("Backspace")
        page.keyboard.type(letters, delay=600)
    expect(suggestion).to_contain_text(word, timeout=5000)


def test_vscode(page, address, project, wait_until):
    draft = project / "draft.md"
    draft.write_text(DRAFT, "utf-8")
    (project / "run.ipynb").write_text(json.dumps(NOTEBOOK))
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text('{"meant.path": "a-workspace-may-not-say"}')
    marks = page.locator(".squiggly-error, .squiggly-warning")
    status = page.locator('.statusbar-item[id^="meant.meant"]')

    def save(expected):
        page.keyboard.press("Control+s")
        wait_until(lambda: draft.read_text("utf-8") == expected, draft.read_text)

    # The first start installs the server.
    page.goto(f"{address}?folder={project}")
    page.get_by_role("treeitem", name="draft.md").dblclick()
    expect(page.locator(".notification-toast", has_text="Setting up Meant")).to_be_visible()
    marks.first.wait_for(timeout=300_000)
    expect(marks).to_have_count(3)
    expect(page.locator(".statusbar")).to_contain_text("Restricted Mode")
    expect(page.locator(".squiggly-error").first).to_be_visible()
    expect(page.locator(".squiggly-warning").first).to_be_visible()
    expect(status).to_have_attribute("aria-label", re.compile("Models: built-in"))

    # The best fix comes first.
    open_fixes(page, "then")
    page.screenshot(path=SCREENSHOTS / "quick-fix.png")
    page.keyboard.press("Enter")
    expect(marks).to_have_count(2)
    fixed = DRAFT.replace("larger then", "larger than")
    save(fixed)

    rows = open_fixes(page, "zxqvrth")
    for _ in range(rows.count()):
        if "to project words" in rows.and_(page.locator(".focused")).inner_text():
            break
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(marks).to_have_count(1)
    assert (project / ".meant-words.txt").read_text() == "zxqvrth\n"

    # Suggestions open by themselves. Enter starts a line, and Tab accepts.
    page.keyboard.press("Control+End")
    type_until_suggested(page, "It is nece", "necessary")
    page.screenshot(path=SCREENSHOTS / "completion.png")
    page.keyboard.press("Enter")
    type_until_suggested(page, "It is nece", "necessary")
    page.keyboard.press("Tab")
    save(f"{fixed}It is nece\nIt is necessary")

    run_command(page, "Meant: Open Project Words")
    expect(page.locator(".tab.active")).to_contain_text(".meant-words.txt")

    run_command(page, "File: New Untitled Text File")
    expect(page.locator(".tab.active")).to_contain_text("Untitled")
    type_until_suggested(page, "It is nece", "necessary")
    page.keyboard.press("Enter")
    expect(page.locator(".view-line")).to_have_count(2)
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("We did not recieve it. We did not recieve them. ")
    expect(marks).to_have_count(2)

    run_command(page, "Meant: Turn Suggestions While Typing On or Off")
    expect(page.locator(".notification-toast", has_text="wait for Ctrl+Space")).to_be_visible()

    # Turning it off clears the marks, and turning it on needs no second install.
    for count in (0, 2):
        status.click()
        page.locator(".quick-input-list .monaco-list-row", has_text="Turn On or Off").click()
        expect(marks).to_have_count(count)

    page.get_by_role("treeitem", name="run.ipynb").dblclick()
    run_command(page, "Problems: Focus on Problems View")
    expect(page.locator(".markers-panel")).to_contain_text('"succesful" looks misspelled')

    # Git, and so the commit box, needs a trusted folder.
    run_command(page, "View: Toggle Panel Visibility")
    run_command(page, "Workspaces: Manage Workspace Trust")
    page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    expect(page.locator(".statusbar")).not_to_contain_text("Restricted Mode")
    page.locator(".monaco-modal-editor-block .codicon-close").last.click()
    page.get_by_role("tab", name="Source Control").click()
    page.locator(".scm-editor").click()
    page.keyboard.insert_text("Do not recieve the post twice. ")
    expect(page.locator(".scm-editor .squiggly-error")).to_be_visible()
