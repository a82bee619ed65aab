// Finding and starting the `bt` program. Nothing here needs VS Code, so it is tested without it.

import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

const INSTALL = "Install it with `cargo install --path bt-cli` in a Bracetree checkout";

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The full path of `bt`. Throws an error that tells the user what to do if there is none. */
export function findBt(setting: string, folder: string | undefined, env: NodeJS.ProcessEnv): string {
  const name = setting.replace(/^~(?=[/\\])/, () => homedir()) || "bt";
  // An editor started from the desktop often lacks the PATH of a shell, and so Cargo's folder.
  const cargo = path.join(env.CARGO_HOME ?? path.join(homedir(), ".cargo"), "bin");
  const searched = [...(env.PATH ?? "").split(path.delimiter), cargo].filter((dir) => path.isAbsolute(dir));
  const folders = path.basename(name) === name ? searched : [folder ?? homedir()];
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  const found = folders.flatMap((dir) => endings.map((end) => path.resolve(dir, name + end))).find(isProgram);
  if (found) return found;
  throw new Error(
    setting
      ? `The setting bracetree.path is "${setting}", which is not a program. Correct it, or clear it to look on PATH.`
      : `Bracetree needs the bt program for errors, completion and the graph editor, and cannot find it. ${INSTALL}, or set bracetree.path.`,
  );
}

export interface GraphEditor {
  process: ChildProcess;
  /** Rejected with the program's own message if it ends before it serves. */
  url: Promise<string>;
}

export function startGraphEditor(bt: string, file: string, declarations: string[] = []): GraphEditor {
  const nodes = declarations.flatMap((source) => ["--nodes", source]);
  const child = spawn(bt, ["edit", file, "--no-open", ...nodes], { stdio: ["ignore", "pipe", "pipe"] });
  const url = new Promise<string>((resolve, reject) => {
    let log = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (log += text));
    createInterface(child.stdout).on("line", (line) => {
      const printed = /http:\/\/\S+/.exec(line);
      if (printed) resolve(printed[0]);
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(log.trim() || "bt edit ended without giving an address")));
  });
  return { process: child, url };
}
