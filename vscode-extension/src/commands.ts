/** What the commands in the palette and the status item's menu do. */

import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import * as vscode from "vscode";
import { contributes } from "../package.json";

const { Global, Workspace } = vscode.ConfigurationTarget;

export async function showMenu(): Promise<void> {
  const items = contributes.commands
    .filter(({ command }) => command !== "meant.showMenu")
    .map(({ command, title }) => ({ command, label: title }));
  const choice = await vscode.window.showQuickPick(items, { title: "Meant" });
  if (choice) {
    await vscode.commands.executeCommand(choice.command);
  }
}

export async function toggle(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("meant");
  const target = settings.inspect("enabled")?.workspaceValue === undefined ? Global : Workspace;
  await settings.update("enabled", !settings.get("enabled"), target);
}

/** Overrules our defaults in the user's settings, or takes that back. */
export async function toggleSuggestions(): Promise<void> {
  const languages = Object.keys(contributes.configurationDefaults).flatMap(
    (key) => key.match(/[\w-]+/g) ?? [],
  );
  const editorFor = (languageId: string) =>
    vscode.workspace.getConfiguration("editor", { languageId });
  const wasOff = editorFor("markdown").inspect("quickSuggestions")?.globalLanguageValue;
  const value = wasOff ? undefined : { other: "off", comments: "off", strings: "off" };
  for (const language of languages) {
    await editorFor(language).update("quickSuggestions", value, Global, true);
  }
  void vscode.window.showInformationMessage(
    wasOff ? "Suggestions now appear as you type." : "Suggestions now wait for Ctrl+Space.",
  );
}

export async function openWords(scope: "project" | "user"): Promise<void> {
  const document = vscode.window.activeTextEditor?.document.uri.toString() ?? null;
  const path = await vscode.commands.executeCommand<string | null>(
    "meant.wordListPath",
    scope,
    document,
  );
  if (!path) {
    void vscode.window.showInformationMessage("Open a folder to have a list of project words.");
    return;
  }
  // An exclusive create neither touches a list that is there nor follows a project's link.
  await mkdir(dirname(path), { recursive: true });
  await appendFile(path, "", { flag: "ax" }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") {
      throw error;
    }
  });
  await vscode.window.showTextDocument(vscode.Uri.file(path));
}
