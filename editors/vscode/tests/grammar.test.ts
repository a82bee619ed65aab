import assert from "node:assert/strict";
import { test } from "node:test";
import { read, tokenize } from "./tokenize";

/** The scopes of the first token with each text must be as given. */
async function assertScopes(language: string, text: string, expected: Record<string, string>) {
  const { tokens, closed } = await tokenize(`source.${language}`, text);
  const scopeOf = (word: string) => tokens.find((token) => token.text === word)?.scope.replace(/\.btc$/, "");
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((word) => [word, scopeOf(word)])), expected);
  assert.ok(closed, `a rule is still open after: ${text}`);
}

test("declarations", async () => {
  await assertScopes("btc", 'include "a.btc" as red; pub trait Guard; const HOME: Spot; enum Gear { Low }', {
    include: "keyword.control.import",
    "a.btc": "string.quoted.double",
    red: "entity.name.namespace",
    pub: "storage.modifier",
    Guard: "entity.name.type",
    HOME: "variable.other.constant",
    Spot: "entity.name.type",
    Low: "variable.other.enummember",
  });
  await assertScopes(
    "btc",
    "node 歩く { in to?: Vec<a::Spot> out n: [u8; 2] in d: dyn Debug state: (A, B), children: 1.. } -> bool",
    {
      node: "storage.type",
      歩く: "entity.name.function",
      in: "storage.modifier",
      to: "variable.parameter",
      Vec: "entity.name.type",
      Spot: "entity.name.type",
      out: "storage.modifier",
      u8: "entity.name.type",
      Debug: "entity.name.type",
      state: "storage.modifier",
      B: "entity.name.type",
      1: "constant.numeric",
      bool: "entity.name.type",
    },
  );
});

test("rules", async () => {
  await assertScopes("btc", 'rule safe for t = start(A | "b") needs end(C); assume never stuck(A);', {
    rule: "storage.type",
    safe: "entity.name.function",
    start: "support.function",
    needs: "keyword.control",
    assume: "storage.type",
    never: "keyword.control",
  });
});

test("trees", async () => {
  const text = `tree main(in hp: i32 = 100) = Sequence {
    var gear: Gear = Gear::Low  Rest
    if (hp <= 2e-3 && true) { Walk (to <- HOME, fuel <-> tank, done -> r#if) } else { red::flee }
    #[name = "a\\n"] Wait (time <- 1.5s)
  }`;
  await assertScopes("btc", text, {
    main: "entity.name.function",
    i32: "entity.name.type",
    100: "constant.numeric",
    Sequence: "support.class",
    var: "storage.type",
    Low: "variable.other.enummember",
    Rest: "entity.name.function",
    if: "keyword.control",
    "<=": "keyword.operator",
    "2e-3": "constant.numeric",
    true: "constant.language",
    fuel: "variable.parameter",
    "<-": "keyword.operator.arrow",
    "<->": "keyword.operator.arrow",
    "->": "keyword.operator.arrow",
    tank: "variable.other",
    "r#if": "variable.other",
    flee: "entity.name.function",
    name: "entity.other.attribute-name",
    "\\n": "constant.character.escape",
    "1.5s": "constant.numeric",
  });
});

test("Rust's types and queries", async () => {
  const text = `use struct Vec3: Add + Sub<Output = Span> { x: f32, const ZERO: Vec3; fn dot(&self, to: &Other) -> Dot; }
  use enum Job { Idle, Haul(Id), Build { at: Site }, .. }
  fn hp(range: u8) -> Option<Hp> { sleeps }
  node Plan -> Result<bool, NavError>
  tree main = Rest`;
  const types = ["Vec3", "Add", "Span", "f32", "Other", "Dot", "Job", "Id", "Site", "u8", "Hp", "NavError"];
  await assertScopes("btc", text, {
    ...Object.fromEntries(types.map((name) => [name, "entity.name.type"])),
    use: "keyword.control.import",
    struct: "storage.type",
    x: "variable.other.property",
    ZERO: "variable.other.constant",
    fn: "storage.type",
    dot: "entity.name.function",
    self: "variable.language",
    to: "variable.parameter",
    Idle: "variable.other.enummember",
    Build: "variable.other.enummember",
    at: "variable.other.property",
    hp: "entity.name.function",
    sleeps: "storage.modifier",
    tree: "storage.type",
    Rest: "entity.name.function",
  });
});

test("members, patterns and children", async () => {
  const text = `node Heard { sleeps }
  tree main(children) = if let Some(who) = self.nearest(at.x as u8 << 1) { to = Vec3::new(0..top)  who = None }`;
  await assertScopes("btc", text, {
    sleeps: "storage.modifier",
    children: "storage.modifier",
    let: "storage.type",
    Some: "constant.language",
    None: "constant.language",
    self: "variable.language",
    nearest: "entity.name.function",
    x: "variable.other.property",
    as: "keyword.operator",
    u8: "entity.name.type",
    "<<": "keyword.operator",
    new: "entity.name.function",
    top: "variable.other",
  });
});

test("comments and strings hide what is in them", async () => {
  await assertScopes("btc", '# if {\n/// docs\n/* a /* b */ while */ "# for" r#"x"y"# After // "', {
    "# if {": "comment.line.number-sign",
    "/// docs": "comment.line.documentation",
    while: "comment.block",
    "# for": "string.quoted.double",
    'x"y': "string.quoted.raw",
    After: "entity.name.function",
    '// "': "comment.line.double-slash",
  });
});

test("a half-typed declaration does not spoil the next item", async () => {
  await assertScopes("btc", "node A { in x: \ntree main = Repeat { B }", {
    tree: "storage.type",
    Repeat: "support.class",
  });
});

test("every built-in node of the checker is known", async () => {
  const table =
    read("../../bt-compiler/src/builtin/table.rs").split("\nbuiltins! {")[1]?.split("\n}")[0] ?? "";
  const rows = [...table.matchAll(/^ {4}[A-Z]\w* ([A-Z][\w |]*\w)\s+\[/gm)];
  const names = rows.flatMap((row) => row[1]?.split(" | ") ?? []);
  assert.ok(names.includes("Sequence") && names.includes("Sleep"));
  await assertScopes(
    "btc",
    names.join("\n"),
    Object.fromEntries(names.map((name) => [name, "support.class"])),
  );
});

test("every keyword of the parser is in the grammar", () => {
  const table = read("../../bt-syntax/src/keyword.rs").split("\nkeywords! {")[1]?.split("\n}")[0] ?? "";
  const keywords = [...table.matchAll(/"(\w+)"/g)].map((row) => row[1] ?? "");
  assert.ok(keywords.includes("tree"));
  const rules = [...read("syntaxes/btc.tmLanguage.json").matchAll(/"(?:match|begin)": "(.*?)"[,\n]/g)];
  const words = new Set(rules.flatMap((rule) => rule[1]?.replaceAll("\\\\b", " ").match(/\w+/g) ?? []));
  assert.deepEqual(
    keywords.filter((keyword) => !words.has(keyword)),
    [],
  );
});

test("the language server's example ends with every rule closed", async () => {
  await assertScopes("btc", read("../../bt-cli/tests/lsp/example.btc"), { Utility: "support.class" });
});

for (const [open, close] of ["{}", "()", "[]"].map((pair) => [pair.charAt(0), pair.charAt(1)] as const)) {
  test(`the language is injected into behavior_tree!${open}${close}, and Rust goes on after it`, async () => {
    const text = `fn main() {
      bracetree::behavior_tree! ${open}
        node Walk { in to: [u8; 2] } -> () // }
        tree main = Sequence { Walk (to <- [1, 2]) do |env| { let c = '}'; if env.ok() { 1 } else { 2 }; true } Retry }
      ${close};
      struct After;
    }`;
    await assertScopes("rust", text, {
      "behavior_tree!": "entity.name.function.macro.rust",
      node: "storage.type",
      "<-": "keyword.operator.arrow",
      do: "keyword.control",
      let: "storage.type.rust",
      Retry: "support.class",
      After: "entity.name.type.struct.rust",
    });
  });
}

test("nothing is injected into Rust's comments, strings or other macros", async () => {
  const text = '// behavior_tree! { node A\nlet s = "behavior_tree! { node B"; my_behavior_tree! { node C }';
  const { tokens } = await tokenize("source.rust", text);
  assert.deepEqual(
    tokens.filter((token) => token.scope.endsWith(".btc")),
    [],
  );
});
