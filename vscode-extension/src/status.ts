/** The item in the status bar. */

import * as vscode from "vscode";

/** The server's `meant/status` notification. */
export interface ServerStatus {
  models: string[];
  deep: "off" | "not-installed" | "not-downloaded" | "downloading" | "loading" | "ready" | "failed";
}

export type State = "off" | "installing" | "starting" | "running" | "stopped" | ServerStatus;

const DEEP_NOTES: Record<ServerStatus["deep"], string> = {
  off: "Deep reading is off.",
  "not-installed": "Deep reading's packages are not installed.",
  "not-downloaded": "The deep model has not been downloaded.",
  downloading: "The deep model is downloading.",
  loading: "The deep model is loading.",
  ready: "",
  failed: "Deep reading failed: see the log.",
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
    default: {
      const icon = ["downloading", "loading"].includes(state.deep) ? "loading~spin" : "check";
      return [
        `$(${icon}) Meant${state.deep === "ready" ? " deep" : ""}`,
        `Models: ${state.models.join(", ")}. ${DEEP_NOTES[state.deep]}`.trim(),
      ];
    }
  }
}
