/**
 * Keeps our words out of a list that nobody asked for, where Enter or Tab would accept one.
 *
 * VS Code opens a list at each word in most languages, and does not tell a provider whether the
 * writer asked for it. So Ctrl+Space comes through `suggest`, which takes note.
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

/** Either lists open here only on request, or the writer has turned them on for ordinary text. */
function settingsWantList(document: vscode.TextDocument): boolean {
  const editor = vscode.workspace.getConfiguration("editor", document);
  const opens = editor.get<object>("quickSuggestions") ?? {};
  const chosen = Object.entries(editor.inspect("quickSuggestions") ?? {})
    .filter(([name]) => /^(global|workspace).*Value$/.test(name))
    .map(([, value]) => (value as { other?: unknown } | undefined)?.other ?? value);
  return (
    Object.values(opens).every((value) => value === "off") ||
    chosen.some((value) => value === true || value === "on")
  );
}
