"""The real workbench, from a fresh install of the .vsix that `npm run package` made."""

import json
import re

import pytest
from playwright.sync_api import expect

from editors.workbench import (
    GHOST,
    SCREENSHOTS,
    STATUS,
    SUGGESTIONS,
    USER_SETTINGS,
    open_file,
    pages,
    run_command,
    served,
)

DRAFT = """# Moving the build

The new server runs more then ten builds at once.
Each job holds a mutex while it waits to recieve a reply.
Ask the zxqvrth team if it fails.
"""
NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 4,
    "metadata": {},
    "cells": [{"cell_type": "markdown", "metadata": {}, "source": "It was a succesful run."}],
}


@pytest.fixture
def address(tmp_path):
    with served(tmp_path) as address:
        yield address


@pytest.fixture
def page(address):
    with pages(address) as (page,):
        yield page


def open_fixes(page, word):
    """Goes to the word, and opens the menu of the bulb that VS Code's own request lights.

    Ctrl+. would make a second request, which VS Code drops if a third of its own overtakes it.
    """
    bulb = page.locator('.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]')
    page.keyboard.press("Control+Home")
    expect(bulb).to_have_count(0)
    page.keyboard.press("Control+f")
    page.locator(".find-widget textarea").first.fill(word)
    expect(page.locator(".find-widget .matchesCount")).to_have_text("1 of 1")
    page.keyboard.press("Escape")
    expect(page.locator(".find-widget.visible")).to_have_count(0)
    bulb.first.click()
    rows = page.locator(".action-widget .monaco-list-row")
    expect(rows.filter(has_text=f'"{word}"').first).to_be_visible()
    return rows


def choose_in_menu(page, row):
    page.locator(STATUS).click()
    page.locator(".quick-input-list .monaco-list-row", has_text=re.compile(row)).click()
    page.locator(".tab.active").click()


def test_vscode(page, address, project, wait_until, tmp_path):
    draft = project / "draft.md"
    draft.write_text(DRAFT, "utf-8")
    (project / "run.ipynb").write_text(json.dumps(NOTEBOOK))
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text('{"meant.path": "a-workspace-may-not-say"}')
    marks = page.locator(".squiggly-error, .squiggly-warning")
    status = page.locator(STATUS)

    def save(expected):
        page.keyboard.press("Control+s")
        wait_until(lambda: draft.read_text("utf-8") == expected, draft.read_text)

    # The first start installs the server.
    page.goto(f"{address}?folder={project}")
    open_file(page, "draft.md")
    expect(page.locator(".notification-toast", has_text="Setting up Meant")).to_be_visible()
    marks.first.wait_for(timeout=300_000)
    expect(marks).to_have_count(3)
    expect(page.locator(".statusbar")).to_contain_text("Restricted Mode")
    expect(page.locator(".squiggly-error").first).to_be_visible()
    expect(page.locator(".squiggly-warning").first).to_be_visible()
    expect(status).to_have_attribute("aria-label", re.compile("Models: built-in"))

    # The hover says what is wrong once, and then why.
    page.locator(".view-line span", has_text="recieve").last.click(position={"x": 3, "y": 3})
    page.keyboard.press("F8")
    expect(page.locator(".marker-widget .message")).to_contain_text("recieve")
    page.keyboard.press("Escape")
    run_command(page, "Show or Focus Hover")
    hover = page.locator(".monaco-hover:visible")
    expect(hover.locator(".markdown-hover")).to_contain_text("recieve")
    assert hover.inner_text().count("looks misspelled") == 1
    page.screenshot(path=SCREENSHOTS / "hover.png")
    page.keyboard.press("Escape")

    # The best fix comes first.
    open_fixes(page, "then")
    page.screenshot(path=SCREENSHOTS / "quick-fix.png")
    page.keyboard.press("Enter")
    expect(marks).to_have_count(2)
    fixed = DRAFT.replace("more then", "more than")
    save(fixed)

    rows = open_fixes(page, "zxqvrth")
    for _ in range(rows.count()):
        if "to project words" in rows.and_(page.locator(".focused")).inner_text():
            break
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(marks).to_have_count(1)
    assert (project / ".meant-words.txt").read_text() == "zxqvrth\n"

    choose_in_menu(page, 'Undo.*adding "zxqvrth"')
    expect(marks).to_have_count(2)
    run_command(page, "Fix All")
    expect(marks).to_have_count(1)
    fixed = fixed.replace("recieve", "receive")
    save(fixed)

    # Enter leaves ghost text alone and Tab takes it. The list waits for Ctrl+Space.
    page.keyboard.press("Control+End")
    for letters, rest, key in [("Furthermo", "re", "Enter"), ("Neverthel", "ess", "Tab")]:
        page.keyboard.type(f"It runs. {letters}")
        expect(page.locator(GHOST).first).to_have_text(re.compile(f"^{rest}"))
        taken = "".join(page.locator(GHOST).all_inner_texts()).replace("\xa0", " ")
        page.screenshot(path=SCREENSHOTS / "ghost-text.png")
        page.keyboard.press(key)
    page.keyboard.type(". On the other ")
    page.keyboard.press("Control+Space")
    expect(page.locator(SUGGESTIONS).first).to_contain_text("hand")
    page.keyboard.press("Enter")
    save(f"{fixed}It runs. Furthermo\nIt runs. Neverthel{taken}. On the other hand")

    run_command(page, "Meant: Open Project Words")
    expect(page.locator(".tab.active")).to_contain_text(".meant-words.txt")

    # Plain text is a language in which VS Code opens lists by itself.
    run_command(page, "File: New Untitled Text File")
    expect(page.locator(".tab.active")).to_contain_text("Untitled")
    page.keyboard.insert_text("We did not recieve it. We did not recieve them. On the other ")
    expect(marks).to_have_count(2)
    page.keyboard.press("Control+Space")
    expect(page.locator(SUGGESTIONS).first).to_contain_text("hand")
    page.keyboard.press("Escape")

    # The menu shows what is on. Turning Meant on again needs no second install.
    choose_in_menu(page, r"Ghost Text\s*on")
    settings = tmp_path / "data/User/settings.json"
    expected = USER_SETTINGS | {"meant.inlineCompletion": False}
    wait_until(lambda: "inlineCompletion" in settings.read_text(), settings.read_text)
    assert json.loads(settings.read_text()) == expected
    for state, count in [("on", 0), ("off", 2)]:
        choose_in_menu(page, rf"Meant\s*{state}")
        expect(marks).to_have_count(count)
    status.click()
    expect(page.locator(".quick-input-list")).to_contain_text(re.compile(r"Ghost Text\s*off"))
    page.screenshot(path=SCREENSHOTS / "menu.png")
    page.keyboard.press("Escape")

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
