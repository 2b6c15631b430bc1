// Builds `ricochet.html`: one file, which needs no server and no network.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

process.chdir(import.meta.dirname);
const target = "wasm32-unknown-unknown";
const env = {
  ...process.env,
  CARGO_TARGET_DIR: "target",
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const cargo = (line) => execFileSync("cargo", line.split(" "), { env, stdio: "inherit" });
cargo(`build --quiet --locked --package ricochet-web --release --target ${target}`);
cargo(`run --quiet --locked --package bindgen target/${target}/release/ricochet_web.wasm build`);
// Those would be the types of the module's exports, and the page imports its bytes.
rmSync("build/engine_bg.wasm.d.ts");
const engine = await import("./build/engine.js");
engine.initSync({ module: readFileSync("build/engine_bg.wasm") });
writeFileSync("build/types.d.ts", engine.types());

async function bundle(entry, define = {}) {
  const settings = {
    bundle: true,
    minify: true,
    write: false,
    loader: { ".wasm": "binary" },
    target: "es2023",
  };
  const built = await build({
    ...settings,
    entryPoints: [entry],
    define: { "import.meta.url": '""', ...define },
  });
  return built.outputFiles[0].text;
}

const script = await bundle("src/main.ts", {
  WORKER_SOURCE: JSON.stringify(await bundle("src/worker.ts")),
});
const style = await bundle("src/page.css");
const page = readFileSync("src/page.html", "utf8")
  .replace("<style></style>", () => `<style>${style}</style>`)
  .replace("<script></script>", () => `<script>${script}</script>`);
writeFileSync("ricochet.html", page);
console.log(`wrote web/ricochet.html, ${Math.round(page.length / 1024)} KiB`);
