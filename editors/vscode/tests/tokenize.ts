import { readFileSync } from "node:fs";
import path from "node:path";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

export const read = (file: string) => readFileSync(path.resolve(__dirname, "..", file), "utf8");

// The grammars are found as VS Code finds them, through the manifest. The Rust one is VS Code's own.
const manifest = JSON.parse(read("package.json")) as {
  contributes: { grammars: { scopeName: string; path: string; injectTo?: string[] }[] };
};
const grammars = [
  ...manifest.contributes.grammars,
  { scopeName: "source.rust", path: "node_modules/tm-grammars/grammars/rust.json", injectTo: [] },
];

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar(scope) {
    const file = grammars.find((grammar) => grammar.scopeName === scope)?.path;
    return Promise.resolve(file ? parseRawGrammar(read(file), file) : null);
  },
  getInjections: (scope) => grammars.filter((it) => it.injectTo?.includes(scope)).map((it) => it.scopeName),
});

/** Each token that is not blank, with its innermost scope, and whether every rule had ended by the end. */
export async function tokenize(scope: string, text: string) {
  const grammar = await registry.loadGrammar(scope);
  if (!grammar) throw new Error(`no grammar for ${scope}`);
  const tokens: { text: string; scope: string }[] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push({ text: line.slice(startIndex, endIndex).trim(), scope: scopes.at(-1) ?? "" });
    }
    state = result.ruleStack;
  }
  return { tokens: tokens.filter((token) => token.text), closed: state.depth === 1 };
}
