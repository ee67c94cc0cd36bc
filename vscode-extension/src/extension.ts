import * as vscode from "vscode";
import { openWords, showMenu, toggle } from "./commands";
import { Server } from "./server";
import { Status } from "./status";
import { nameProseLanguages, suggest } from "./suggestions";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Meant", { log: true });
  const status = new Status();
  const ours = new Server(context, status, log);
  server = ours;

  const needingServer = (action: () => unknown) => () =>
    ours.isRunning ? action() : vscode.window.showWarningMessage("Meant is not running.");
  const commands = {
    showMenu: () => showMenu(ours.isRunning),
    toggle: () => toggle("enabled", true, false),
    toggleSuggestions: () => toggle("inlineCompletion", true, false),
    toggleDeepReading: () => toggle("deep", "auto", "off"),
    suggest,
    openProjectWords: needingServer(() => openWords("project")),
    openUserWords: needingServer(() => openWords("user")),
    restart: () => ours.restart(),
    showLog: () => log.show(),
  };
  context.subscriptions.push(
    log,
    status,
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`meant.${name}`, action),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (["meant.enabled", "meant.path"].some((name) => change.affectsConfiguration(name))) {
        void ours.restart();
      }
    }),
  );
  void nameProseLanguages();
  void ours.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
