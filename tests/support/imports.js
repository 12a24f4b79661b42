// Which source file imports which, in Rust and in the page.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

function sources(root, endings) {
  const names = readdirSync(root, { recursive: true });
  return names.filter((name) => endings.test(name)).map((name) => join(root, name));
}

const COMMENTS_AND_TEXT = /\/\/.*|r(#+)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'/g;

/** `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`. */
function flatten(tree) {
  const innermost = /((?:\w+::)+)\{([^{}]*)\}/;
  let flat = tree.replace(/ as \w+|\s/g, "");
  while (innermost.test(flat)) {
    flat = flat.replace(innermost, (_, start, list) => list.replace(/[^,]+/g, `${start}$&`));
  }
  return flat.split(",");
}

/** By module, such as `gate/begin`, the modules of the same crate that it names. Unit tests may name any. */
export function rustImports(root) {
  const moduleOf = (file) => relative(root, file).replace(/\/?\b(mod|lib)\.rs$|\.rs$/, "");
  const files = new Map(sources(root, /\.rs$/).map((file) => [moduleOf(file), file]));
  const deepest = (parts) => (files.has(parts.join("/")) ? parts : deepest(parts.slice(0, -1)));
  if (!files.has("")) files.set("", files.get("main"));
  const graph = new Map();
  for (const [name, file] of files) {
    const own = name.split("/").filter(Boolean);
    const [code] = readFileSync(file, "utf8")
      .replace(COMMENTS_AND_TEXT, "")
      .split("#[cfg(test)]\nmod tests");
    const used = [...code.matchAll(/\buse ([^;]+);/g)].flatMap(([, tree]) => flatten(tree));
    const spelled = code.replace(/\buse [^;]+;/g, "").match(/(?<![\w:$])\w+(::\w+)+/g) ?? [];
    const starts = { crate: [], super: own.slice(0, -1), self: own };
    const imported = new Set();
    for (const path of [...used, ...spelled]) {
      const [first, ...rest] = path.split("::");
      const child = [...own, first];
      const start = starts[first] ?? (files.has(child.join("/")) ? child : null);
      if (!start) continue;
      const target = deepest([...start, ...rest]);
      starts[
        path
          .replace(/::self$/, "")
          .split("::")
          .at(-1)
      ] ??= target;
      imported.add(target.join("/"));
    }
    imported.delete(name);
    graph.set(name, [...imported]);
  }
  return graph;
}

/** By file, the files that it imports. */
export function pageImports(root) {
  const entry = (file) => {
    const paths = [...readFileSync(file, "utf8").matchAll(/(?:from|import) "(\.[^"]+)"/g)];
    const resolved = paths.map(([, path]) => join(dirname(file), path));
    const found = resolved.map((path) => (existsSync(path) ? path : `${path}.ts`));
    return [relative(root, file), found.map((path) => relative(root, path))];
  };
  return new Map(sources(root, /\.(ts|svelte)$/).map(entry));
}

/** The same graph between the top folders. */
export function byFolder(graph) {
  const folders = new Map();
  for (const [file, imported] of graph) {
    const [folder] = file.split("/");
    const others = imported.map((it) => it.split("/")[0]).filter((it) => it !== folder);
    folders.set(folder, [...new Set([...(folders.get(folder) ?? []), ...others])]);
  }
  return folders;
}

/** At least one cycle of each tangle, as `a → b → a`. */
export function cycles(graph) {
  const [found, done] = [[], new Set()];
  const visit = (node, path) => {
    if (path.includes(node)) found.push([...path.slice(path.indexOf(node)), node].join(" → "));
    else if (!done.has(node)) {
      for (const next of graph.get(node) ?? []) visit(next, [...path, node]);
      done.add(node);
    }
  };
  for (const node of graph.keys()) visit(node, []);
  return found;
}
