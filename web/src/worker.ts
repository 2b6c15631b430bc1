// Runs the searches, so that the page stays alive.

import { ask, initSync } from "../build/engine.js";

Object.assign(globalThis, {
  reportProgress: (figures: string): void => {
    postMessage({ figures });
  },
});

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; request: string }>): void => {
  initSync({ module: data.module });
  postMessage({ reply: ask(data.request) });
};
