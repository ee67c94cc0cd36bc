/** The item in the status bar. */

import * as vscode from "vscode";

/** The server's `meant/status` notification. */
export interface ServerStatus {
  models: string[];
  deep: "off" | "ready" | "failed";
}

export type State = "off" | "installing" | "starting" | "running" | "stopped" | ServerStatus;

const DEEP_NOTES: Record<ServerStatus["deep"], string> = {
  off: "Deep reading is off.",
  ready: "Deep reading is on.",
  failed: "Deep reading cannot run: see the log.",
};

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);

  constructor() {
    this.item.name = "Meant";
    this.item.command = "meant.showMenu";
    this.item.show();
  }

  show(state: State): void {
    const [text, tooltip] = describe(state);
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.backgroundColor =
      state === "stopped" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }

  dispose(): void {
    this.item.dispose();
  }
}

function describe(state: State): [text: string, tooltip: string] {
  switch (state) {
    case "off":
      return ["$(circle-slash) Meant", "Meant is turned off."];
    case "installing":
    case "starting":
      return ["$(loading~spin) Meant", `Meant is ${state}.`];
    case "running":
      return ["$(check) Meant", "Meant is running."];
    case "stopped":
      return ["$(warning) Meant", "Meant is not running: see the log."];
    default:
      return ["$(check) Meant", `Models: ${state.models.join(", ")}. ${DEEP_NOTES[state.deep]}`];
  }
}
