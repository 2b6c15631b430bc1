// What the searches say of a puzzle: a solution, a hint, a reach map, and whether a win was the shortest.

import { attempt, counted, enable, on } from "./dom.js";
import type { Answer, Figures } from "./engine.js";
import type { Game } from "./game.js";
import { MEBIBYTES } from "./search.js";
import type { Search } from "./search.js";
import { isSame } from "./store.js";

export class Advice {
  /** Counts the searches and the changes, so that a late reply is known for one. */
  private version = 0;
  private hasMap = false;

  constructor(
    private readonly game: Game,
    private readonly search: Search,
  ) {
    on("solve", "click", () => this.solve(Infinity));
    on("hint", "click", () => this.solve(1));
    on("reach", "click", () => this.toggleMap());
    on("cancel", "click", () => search.cancel());
    enable("cancel", false);
    game.onChoice = (): void => {
      if (this.hasMap) attempt(() => this.map());
    };
    game.store.listen((before) => {
      const { doc, view } = game.store;
      if (isSame(before.position, doc.position) && before.tab === doc.tab) return;
      this.forget();
      if (view.isSolved && view.trails.length > 0) void this.judgeWin();
    });
  }

  private forget(): void {
    this.version += 1;
    this.hasMap = false;
    this.game.showMap(undefined);
    this.search.cancel();
    enable("cancel", false);
  }

  /** The reply, or `null` if it was stopped. It is `undefined` if it is no longer wanted. */
  private async watch<T>(searched: Promise<T | null>): Promise<T | null | undefined> {
    const version = (this.version += 1);
    enable("cancel", true);
    const reply = await searched.finally(() => {
      if (version === this.version) enable("cancel", false);
    });
    return version === this.version ? reply : undefined;
  }

  /** Gives away up to `most` moves. A search that is stopped gives those of its best solution. */
  private async solve(most: number): Promise<void> {
    const { position } = this.game.store.doc;
    let known: Figures = { lower: 0, best: null, states: 0 };
    this.game.say("Searching…");
    const searched = this.search.run("solve", { position, mebibytes: MEBIBYTES }, (figures) => {
      known = figures;
      this.game.say(`Searching… ${bounds(known)}, after ${counted(known.states, "state")}.`);
    });
    const answer = await this.watch(searched);
    if (answer === undefined) return;
    const moves = (answer?.moves ?? known.best ?? []).slice(0, most);
    const from = position.moves.length > 0 ? " from here" : "";
    const words = answer ? verdict(answer, from) : `Stopped. ${bounds(known)}${from}.`;
    this.game.suggest(moves);
    const offer = answer?.status === "solved" ? "" : " Next move plays the best so far.";
    if (moves[0] === undefined) this.game.say(words);
    else this.game.say(most === 1 ? `${words} Try ${moves[0]}.` : words + offer);
  }

  private async judgeWin(): Promise<void> {
    const { position } = this.game.store.doc;
    const fields = { position: { ...position, moves: [] }, mebibytes: MEBIBYTES };
    const answer = await this.watch(this.search.run("solve", fields, () => undefined));
    if (answer?.status !== "solved" || answer.moves === null) return;
    const { length } = answer.moves;
    const judgement =
      length === position.moves.length
        ? "That is the shortest."
        : `The shortest has ${String(length)}.`;
    this.game.say(`Solved in ${counted(position.moves.length, "move")}. ${judgement}`);
  }

  private async toggleMap(): Promise<void> {
    if (!this.hasMap) return this.map();
    this.forget();
    this.game.say("The map is off.");
  }

  private async map(): Promise<void> {
    const { position } = this.game.store.doc;
    const robot = this.game.chosen;
    this.hasMap = true;
    this.game.say("Searching…");
    const fields = { position, robot, mebibytes: MEBIBYTES };
    const map = await this.watch(this.search.run("reach", fields, () => undefined));
    if (map === undefined) return;
    this.hasMap = map !== null;
    this.game.showMap({ position, robot, labels: map ?? [] });
    const rule = position.mustTurn ? " The map ignores the turning rule." : "";
    this.game.say(
      map ? `The fewest moves after which ${robot} rests on each cell.${rule}` : "Stopped.",
    );
  }
}

function bounds({ lower, best }: Figures): string {
  if (best === null) return `At least ${counted(lower, "move")}`;
  return `${String(lower)} to ${counted(best.length, "move")}`;
}

function verdict({ status, lower, moves }: Answer, from: string): string {
  if (status === "unsolvable") return `There is no solution${from}.`;
  if (status === "solved") {
    return `A shortest solution has ${counted(moves?.length ?? 0, "move")}${from}.`;
  }
  const best = moves ? ` The best that was found has ${String(moves.length)}.` : "";
  return `Out of memory. A solution takes at least ${counted(lower, "move")}${from}.${best}`;
}
