/** What the commands in the palette and the status item's menu do. */

import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import * as vscode from "vscode";
import type { ServerStatus } from "./status";

/** The answer of the server's `meant.status` command, for one document. */
interface InForce extends ServerStatus {
  format: string | null;
  dialect: string;
  inlineCompletion: boolean;
  undo: string | null;
}

interface Item extends vscode.QuickPickItem {
  command?: [name: string, ...args: string[]];
}

const SEPARATOR: Item = { label: "", kind: vscode.QuickPickItemKind.Separator };
const DEEP = { ready: "on", off: "off", failed: "cannot run: see the log" };

export async function showMenu(isRunning: boolean): Promise<void> {
  const now = isRunning ? await inForce().catch(() => undefined) : undefined;
  const state = settings().get("enabled") ? (now ? "on" : "on, but not running") : "off";
  const items: Item[] = [
    switchItem("Meant", state, "meant.toggle"),
    ...(now ? runningItems(now) : []),
    SEPARATOR,
    { label: "Settings", command: ["workbench.action.openSettings", "@ext:meant.meant"] },
    { label: "Restart", command: ["meant.restart"] },
    { label: "Show Log", command: ["meant.showLog"] },
  ];
  const reading = now?.format ? `reading this file as ${now.format}` : "not checking this file";
  const choice = await vscode.window.showQuickPick(items, { title: `Meant is ${reading}` });
  if (choice?.command) {
    await vscode.commands.executeCommand(...choice.command);
  }
}

function runningItems(now: InForce): Item[] {
  return [
    switchItem("Ghost Text", now.inlineCompletion ? "on" : "off", "meant.toggleSuggestions"),
    switchItem("Deep Reading", DEEP[now.deep], "meant.toggleDeepReading"),
    {
      label: "$(blank) Dialect",
      description: now.dialect,
      command: ["workbench.action.openSettings", "meant.dialect"],
    },
    SEPARATOR,
    ...(now.undo
      ? [{ label: "Undo", description: now.undo, command: ["meant.undo"] } as Item]
      : []),
    { label: "Open Project Words", command: ["meant.openProjectWords"] },
    { label: "Open User Words", command: ["meant.openUserWords"] },
  ];
}

function switchItem(name: string, state: string, command: string): Item {
  const icon = state === "on" ? "check" : "circle-slash";
  return { label: `$(${icon}) ${name}`, description: state, command: [command] };
}

/** Changes one of our own settings, in the place where it takes effect. */
export async function toggle(name: string, on: unknown, off: unknown): Promise<void> {
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const { workspaceValue, workspaceFolderValue } = settings().inspect(name) ?? {};
  const wider = workspaceValue === undefined ? Global : Workspace;
  // With one folder open, its value and the workspace's are the same one.
  const isInFolder = vscode.workspace.workspaceFile && workspaceFolderValue !== undefined;
  const target = isInFolder ? WorkspaceFolder : wider;
  await settings().update(name, settings().get(name) === off ? on : off, target);
}

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("meant", vscode.window.activeTextEditor?.document.uri);
}

function activeUri(): string | null {
  return vscode.window.activeTextEditor?.document.uri.toString() ?? null;
}

async function inForce(): Promise<InForce> {
  return vscode.commands.executeCommand<InForce>("meant.status", activeUri());
}

export async function openWords(scope: "project" | "user"): Promise<void> {
  const path = await vscode.commands.executeCommand<string | null>(
    "meant.wordListPath",
    scope,
    activeUri(),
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
