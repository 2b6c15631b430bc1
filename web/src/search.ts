// One search at a time, in a worker that is thrown away afterwards, and its memory with it.

import { unwrap } from "./engine.js";
import type { Fields, Figures, Replies } from "./engine.js";

/** The worker's bundle, which the build puts in. */
declare const WORKER_SOURCE: string;

/** What a search may take: a phone kills a page that takes much more. */
export const MEBIBYTES: number = matchMedia("(pointer: coarse)").matches ? 256 : 1024;

const WORKER_URL: string = URL.createObjectURL(new Blob([WORKER_SOURCE]));

export class Search {
  private end: (() => void) | null = null;

  constructor(private readonly module: WebAssembly.Module) {}

  /** The reply, or `null` if the search is cancelled, or its worker dies. */
  run<K extends "solve" | "reach">(
    name: K,
    fields: Fields<K>,
    onProgress: (figures: Figures) => void,
  ): Promise<Replies[K] | null> {
    this.cancel();
    const worker = new Worker(WORKER_URL);
    const reply = new Promise<string | null>((resolve) => {
      const finish = (json: string | null): void => {
        worker.terminate();
        this.end = null;
        resolve(json);
      };
      this.end = worker.onerror = (): void => {
        finish(null);
      };
      worker.onmessage = ({
        data,
      }: MessageEvent<{ figures: string } | { reply: string }>): void => {
        if ("reply" in data) finish(data.reply);
        else onProgress(JSON.parse(data.figures) as Figures);
      };
    });
    worker.postMessage({ module: this.module, request: JSON.stringify({ ask: name, ...fields }) });
    return reply.then((json) => (json === null ? null : (unwrap(json) as Replies[K])));
  }

  cancel(): void {
    this.end?.();
  }
}
