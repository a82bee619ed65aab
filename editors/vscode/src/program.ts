import { commands, window, workspace } from "vscode";
import { findBt } from "./bt";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a problem with the `bt` program, and the ways to mend it. */
export async function complain(message: string): Promise<void> {
  const choice = await window.showErrorMessage(message, "Open Settings", "Try Again");
  if (choice === "Open Settings")
    await commands.executeCommand("workbench.action.openSettings", "bracetree.path");
  if (choice === "Try Again") await commands.executeCommand("bracetree.restartServer");
}

/** The path of `bt`. If there is none, the user is told. */
export function program(): string | undefined {
  const setting = workspace.getConfiguration("bracetree").get("path", "");
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  try {
    return findBt(setting, folder, process.env);
  } catch (error) {
    void complain(messageOf(error));
    return undefined;
  }
}
