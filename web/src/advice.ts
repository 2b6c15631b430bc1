// What the searches say of a puzzle: a solution, a hint, a reach map, and whether a win was the shortest.

import { attempt, counted, enable, on, part } from "./dom.js";
import { ask } from "./engine.js";
import type { Bounds, Ending, Position } from "./engine.js";
import type { Game } from "./game.js";
import { MEBIBYTES } from "./search.js";
import type { Search } from "./search.js";
import { isSame } from "./store.js";

/** The bounds of this many positions are kept. */
const MOST_KNOWN = 100;
const WAYS: Record<string, string> = { N: "up", E: "right", S: "down", W: "left" };

/** What the searches of one position have found so far. */
interface Known extends Bounds {
  readonly position: Position;
  ending: Ending | "stopped";
}

export class Advice {
  /** Counts the searches and the changes, so that a late reply is known for one. */
  private version = 0;
  private hasMap = false;
  private known: Known[] = [];
  /** The last request for a solution or a hint, which outlasts a visit to another tab. */
  private asked: { known: Known; most: number } | undefined;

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
      if (!isSame(before.position, doc.position)) this.asked = undefined;
      if (this.asked && doc.tab === "play") this.tell(this.asked.known, this.asked.most);
      if (view.isSolved && view.trails.length > 0) void this.judgeWin();
    });
  }

  private forget(): void {
    this.version += 1;
    this.switchMap(false);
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

  /** Searches on from what is known of a position, and adds to that. It is `false` if that is no longer wanted. */
  private async improve(known: Known, onProgress: (states: number) => void): Promise<boolean> {
    const { position, lower, best } = known;
    if (known.ending === "solved" || known.ending === "unsolvable") return true;
    known.ending = "stopped";
    const fields = { position, known: { lower, best }, mebibytes: MEBIBYTES };
    const searched = this.search.run("solve", fields, ({ bounds, states }) => {
      narrow(known, bounds);
      onProgress(states);
    });
    const answer = await this.watch(searched);
    if (answer) {
      narrow(known, answer.bounds);
      known.ending = answer.ending;
    }
    return answer !== undefined;
  }

  private knownOf(position: Position): Known {
    const old = this.known.find((known) => isSame(known.position, position));
    const known = old ?? { position, lower: 0, best: null, ending: "stopped" };
    for (const earlier of this.known) narrow(known, carriedOn(earlier, position));
    this.known = [...this.known.filter((other) => other !== known), known].slice(-MOST_KNOWN);
    return known;
  }

  /** Gives away up to `most` moves. A search that is stopped gives those of its best solution. */
  private async solve(most: number): Promise<void> {
    const known = this.knownOf(this.game.store.doc.position);
    this.forget();
    this.asked = { known, most };
    this.game.say(known.lower > 0 ? `Searching… ${range(known)}.` : "Searching…");
    const isWanted = await this.improve(known, (states) => {
      this.game.say(`Searching… ${range(known)}, after ${counted(states, "state")}.`);
    });
    if (isWanted) this.tell(known, most);
  }

  private tell(known: Known, most: number): void {
    const moves = (known.best ?? []).slice(0, most);
    this.game.suggest(moves);
    this.game.say(verdict(known));
    const [move] = moves;
    if (move === undefined) return;
    const meaning = `robot ${move.charAt(0)} goes ${WAYS[move.charAt(1)] ?? ""}`;
    if (most === 1) this.game.add(`Try ${move}: ${meaning}.`);
    else if (known.ending !== "solved") this.game.add("Next move plays the best so far.");
    this.addPrintedRules([...known.position.moves, ...(known.best ?? [])]);
  }

  /** On printed tiles, says which of the printed rules a solution has left out of account. */
  private addPrintedRules(moves: string[]): void {
    const { doc, view } = this.game.store;
    if (view.tiles === null) return;
    const position = ask("settle", { position: { ...doc.position, moves, mustTurn: true } });
    if (!ask("view", { position }).isSolved) this.game.add("The turning rule would forbid it.");
    if (view.hasPrintedBarriers && view.board.barriers.length === 0) {
      this.game.add("The tiles’ barriers are off.");
    }
  }

  private async judgeWin(): Promise<void> {
    const { position } = this.game.store.doc;
    const known = this.knownOf({ ...position, moves: [] });
    const isWanted = await this.improve(known, () => undefined);
    if (!isWanted || known.ending !== "solved") return;
    const length = known.lower;
    const judgement =
      length === position.moves.length
        ? "That is the shortest."
        : `The shortest has ${String(length)}.`;
    this.game.say(`Solved in ${counted(position.moves.length, "move")}. ${judgement}`);
    this.addPrintedRules(position.moves);
  }

  private switchMap(isOn: boolean): void {
    this.hasMap = isOn;
    part("reach").ariaPressed = String(isOn);
  }

  private async toggleMap(): Promise<void> {
    if (!this.hasMap) return this.map();
    this.forget();
    this.game.say("The map is off.");
  }

  private async map(): Promise<void> {
    const { position } = this.game.store.doc;
    const robot = this.game.chosen;
    this.switchMap(true);
    this.game.say("Searching…");
    const fields = { position, robot, mebibytes: MEBIBYTES };
    const map = await this.watch(this.search.run("reach", fields, () => undefined));
    if (map === undefined) return;
    this.switchMap(map !== null);
    this.game.showMap({ position, robot, labels: map ?? [] });
    const rule = position.mustTurn ? " The map ignores the turning rule." : "";
    this.game.say(
      map ? `The fewest moves after which ${robot} rests on each cell.${rule}` : "Stopped.",
    );
  }
}

/** What is known of a position also bounds those that further moves lead to. */
function carriedOn({ position: from, lower, best }: Known, to: Position): Bounds {
  const leadsOn = isSame(from, { ...to, moves: to.moves.slice(0, from.moves.length) });
  if (!leadsOn) return { lower: 0, best: null };
  const played = to.moves.slice(from.moves.length);
  const keepsToBest = best !== null && played.every((move, index) => move === best[index]);
  return { lower: lower - played.length, best: keepsToBest ? best.slice(played.length) : null };
}

function narrow(known: Bounds, { lower, best }: Bounds): void {
  known.lower = Math.max(known.lower, lower);
  if (best !== null && best.length < (known.best?.length ?? Infinity)) known.best = best;
}

function range({ lower, best }: Bounds): string {
  if (best === null) return `At least ${counted(lower, "move")}`;
  return `${String(lower)} to ${counted(best.length, "move")}`;
}

function verdict(known: Known): string {
  const { ending, lower, best, position } = known;
  const from = position.moves.length > 0 ? " from here" : "";
  if (ending === "unsolvable") return `There is no solution${from}.`;
  if (ending === "solved") return `A shortest solution has ${counted(lower, "move")}${from}.`;
  const cause = ending === "stopped" ? "Stopped." : "Out of memory.";
  if (best !== null) return `${cause} A shortest solution takes ${range(known)}${from}.`;
  const least = lower > 0 ? ` Any takes at least ${counted(lower, "move")}${from}.` : "";
  return `${cause} No solution was found yet.${least}`;
}
