// Builds the pages that the Rust crates embed. `npm run build -- editor` builds only that one, and
// `npm run build -- --check` fails if a build changes any of their files.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "vite";

const PAGES = [
  { name: "editor", title: "Bracetree editor", folder: "../edit/page" },
  { name: "live", title: "Bracetree", folder: "../../bt-live/page" },
];

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><rect width='24' height='24' rx='6' fill='#4263eb'/>" +
  "<path d='M6 12h3c3 0 2-5 5-5h4M9 12c3 0 2 5 5 5h4' fill='none' stroke='#fff' stroke-width='2.4' stroke-linecap='round'/></svg>";

const html = (title: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="app.css">
<script type="module" src="app.js"></script>
<div id="app"></div>
</html>
`;

async function contents(folder: string) {
  const names = await readdir(folder).catch(() => []);
  return (
    await Promise.all(names.map(async (name) => name + (await readFile(`${folder}/${name}`, "utf8"))))
  ).join();
}

const wanted = process.argv.slice(2).filter((argument) => argument !== "--check");
for (const { name, title, folder } of PAGES) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const before = await contents(folder);
  await build({
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: folder,
      emptyOutDir: true,
      cssCodeSplit: false,
      // The first versions with `light-dark()`, which the theme rests on.
      target: ["chrome123", "firefox120", "safari17.5"],
      modulePreload: false,
      chunkSizeWarningLimit: 1000,
      license: { fileName: "LICENSES.md" },
      rolldownOptions: {
        input: `src/${name}/main.tsx`,
        output: { entryFileNames: "app.js", assetFileNames: "app[extname]" },
        checks: { moduleLevelDirective: false },
      },
    },
  });
  await writeFile(`${folder}/index.html`, html(title));
  if (process.argv.includes("--check") && before !== (await contents(folder))) {
    console.error(`${folder} was stale, and has been built again: commit it`);
    process.exitCode = 1;
  }
}
