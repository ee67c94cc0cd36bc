/**
 * Keeps our words out of a list that nobody asked for, where Enter or Tab would accept one.
 *
 * VS Code opens a list at each word in most languages, and even in Markdown after a `#`. It does
 * not tell a provider whether the writer asked, so Ctrl+Space comes through `suggest`.
 */

import * as vscode from "vscode";
import languages from "./languages.json";

let isInvited = false;

/** For the key binding, which leaves Ctrl+Space alone in source code. */
export async function nameProseLanguages(): Promise<void> {
  await vscode.commands.executeCommand("setContext", "meant.proseLanguages", languages.prose);
}

export async function suggest(): Promise<void> {
  isInvited = true;
  await vscode.commands.executeCommand("editor.action.triggerSuggest");
}

export function isListWanted(
  document: vscode.TextDocument,
  context: vscode.CompletionContext,
): boolean {
  const wasInvited = isInvited;
  isInvited = false;
  return (
    wasInvited ||
    context.triggerKind === vscode.CompletionTriggerKind.TriggerForIncompleteCompletions ||
    // In source code the server has words only if `completionInCode` asks for them.
    languages.code.includes(document.languageId) ||
    settingsWantList(document)
  );
}

/** Our words join a list that opens by itself only if the writer has turned such lists on. */
function settingsWantList(document: vscode.TextDocument): boolean {
  const editor = vscode.workspace.getConfiguration("editor", document);
  const opensByItself = editor.get("quickSuggestions.other") !== "off";
  return (
    Object.entries(editor.inspect("quickSuggestions") ?? {})
      .filter(([name]) => /^(global|workspace).*Value$/.test(name))
      .map(([, value]) => (value as { other?: unknown } | undefined)?.other ?? value)
      .some((value) => value === true || value === "on") && opensByItself
  );
}
