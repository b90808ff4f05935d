// Puts the npm package and the page together, around the modules that cargo has built.
// @ts-check

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv, chdir, execPath } from "node:process";

import { buildSync } from "esbuild";

const [modules = "", target = ""] = argv.slice(2).map((path) => resolve(path));
const [npm, web] = [join(target, "npm"), join(target, "web")];
chdir(import.meta.dirname);
for (const [profile, directory] of Object.entries({ release: npm, page: web })) {
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  cpSync(join(modules, profile, "ninefold_web.wasm"), join(directory, "ninefold.wasm"));
}

execFileSync(execPath, ["node_modules/typescript/bin/tsc", "-p", "package", "--outDir", npm], {
  stdio: "inherit",
});
writeFileSync(
  join(npm, "embedded.js"),
  `export const base64 = "${readFileSync(join(npm, "ninefold.wasm"), "base64")}";\n`,
);
/** The checkout's origin, unless that is only a folder. A web address may hold a token, which is left out. */
function repository() {
  const { status, stdout } = spawnSync("git", ["remote", "get-url", "origin"], {
    encoding: "utf8",
  });
  if (status !== 0 || !/^(https?:|ssh:|git:|[\w.-]+@)/.test(stdout)) return undefined;
  const url = stdout.trim().replace(/^(https?:\/\/)[^/]*@/, "$1");
  return { type: "git", url, directory: "src/bindings/web" };
}
const manifest = /** @type {object} */ (JSON.parse(readFileSync("package/manifest.json", "utf8")));
writeFileSync(
  join(npm, "package.json"),
  JSON.stringify({ ...manifest, repository: repository() }, null, 2),
);
cpSync("../../../LICENSE", join(npm, "LICENSE"));
cpSync("../../../docs/javascript.md", join(npm, "README.md"));

/** @type {(name: string, define?: Record<string, string>) => string} */
const bundle = (name, define) =>
  buildSync({
    entryPoints: [name],
    bundle: true,
    format: name.endsWith("editor.ts") ? "esm" : "iife",
    minify: true,
    target: "es2022",
    write: false,
    absWorkingDir: import.meta.dirname,
    define,
  }).outputFiles[0]?.text ?? "";

/** The page's lessons: the rows of the manual's tables, each with the puzzle of its picture. */
function lessons(/** @type {string} */ page) {
  const examples = readFileSync(`../../../docs/${page}/puzzles.txt`, "utf8");
  const sections = readFileSync(`../../../docs/${page}.md`, "utf8").split("\n## ");
  return sections.flatMap((section) =>
    [...section.matchAll(/\*\*(.+)\.\*\* (.+) \| <img src="[\w-]+\/(.+)\.svg"/g)].map(
      ([, title, text, name]) => {
        const [, puzzle, index] = new RegExp(`^${name} (.+) (.+)$`, "m").exec(examples) ?? [];
        return {
          name,
          title,
          family: section.split("\n")[0],
          text,
          example: [puzzle, Number(index)],
          canBePractised: page === "techniques",
        };
      },
    ),
  );
}

cpSync("page/static", web, { recursive: true });
/** Writes a file that the page fetches later, with its hash in its name.
 * @type {(stem: string, type: string, content: string | Buffer) => string} */
const hashed = (stem, type, content) => {
  const name = `${stem}-${createHash("sha256").update(content).digest("hex").slice(0, 16)}.${type}`;
  writeFileSync(join(web, name), content);
  return `./${name}`;
};
const editor = bundle("page/editor/editor.ts", {
  EDITOR_HTML: JSON.stringify(readFileSync("page/editor/editor.html", "utf8")),
  EDITOR_CSS: JSON.stringify(bundle("page/editor/editor.css")),
});
writeFileSync(
  join(web, "page.js"),
  bundle("page/main.ts", {
    WORKER_SOURCE: JSON.stringify(bundle("page/worker.ts")),
    FAST_MODULE: JSON.stringify(hashed("fast", "wasm", readFileSync(join(npm, "ninefold.wasm")))),
    EDITOR_SCRIPT: JSON.stringify(hashed("editor", "js", editor)),
    LESSONS: JSON.stringify(["techniques", "variant-techniques"].flatMap(lessons)),
  }),
);
writeFileSync(join(web, "style.css"), bundle("page/style/page.css"));
const files = readdirSync(web).sort();
const hash = files.reduce(
  (hash, file) => hash.update(readFileSync(join(web, file))),
  createHash("sha256"),
);
const edition = {
  EDITION: JSON.stringify(hash.digest("hex").slice(0, 16)),
  FILES: JSON.stringify(files),
};
writeFileSync(join(web, "offline.js"), bundle("offline/offline.ts", edition));
