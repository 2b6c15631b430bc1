// A robot puzzle: its position, the moves that are played on it, and the searches.

import { button, counted, element, input, newButton, on, part, setLink } from "./dom.js";
import { colour, drawGame } from "./draw.js";
import { ask } from "./engine.js";
import type { Answer, Edit, Figures, Position, ReachMap, View } from "./engine.js";
import { MEBIBYTES } from "./search.js";
import type { Search } from "./search.js";

export class Game {
  readonly svg: SVGSVGElement = element("board", SVGSVGElement);
  view: View;
  /** The robot that the arrows move. */
  chosen = "";
  /** The moves that Next will play: a solution's, or those that were undone. */
  private ahead: string[] = [];
  private map: ReachMap = [];
  private version = 0;
  onChange: () => void = () => undefined;

  constructor(
    public position: Position,
    private readonly search: Search,
  ) {
    this.view = ask("view", position);
    on("undo", "click", () => this.undo());
    on("next", "click", () => this.next());
    on("restart", "click", () =>
      this.change({ moves: [] }, [...this.position.moves, ...this.ahead]),
    );
    on("next-target", "click", () => this.edit({ kind: "nextTarget" }));
    on("hint", "click", () => this.solve(true));
    on("solve", "click", () => this.solve(false));
    on("reach", "click", () => this.reach());
    on("cancel", "click", () => search.cancel());
    for (const [id, rule] of [
      ["must-turn", "mustTurn"],
      ["barriers", "barriers"],
    ] as const) {
      on(id, "change", () => {
        const isOn = input(id).checked;
        input(id).checked = !isOn;
        this.change({ [rule]: isOn, moves: [] });
      });
    }
  }

  /** Throws, and changes nothing, if the new position is not legal. */
  change(changes: Partial<Position>, ahead: string[] = []): void {
    const position = { ...this.position, ...changes };
    this.view = ask("view", position);
    [this.position, this.ahead, this.map] = [position, ahead, []];
    this.version += 1;
    this.search.cancel();
    const played = counted(position.moves.length, "move");
    this.say(this.view.isSolved ? `Solved in ${played}.` : `${played} played.`);
    this.show();
  }

  edit(edit: Edit): void {
    this.change({ text: ask("edit", { position: this.position, edit }), moves: [] });
    if (edit.kind === "nextTarget") this.choose(this.view.goals[0]?.name ?? this.chosen);
  }

  play(way: string): void {
    const move = this.chosen + way;
    this.change(
      { moves: [...this.position.moves, move] },
      move === this.ahead[0] ? this.ahead.slice(1) : [],
    );
  }

  undo(): void {
    const { moves } = this.position;
    this.change({ moves: moves.slice(0, -1) }, [...moves.slice(-1), ...this.ahead]);
  }

  next(): void {
    const [move] = this.ahead;
    if (move === undefined) return;
    this.chosen = move.charAt(0);
    this.play(move.slice(1));
  }

  choose(name: string): void {
    this.chosen = name;
    this.show();
  }

  show(): void {
    const { text, moves, mustTurn, barriers } = this.position;
    const names = this.view.robots.map(({ name }) => name);
    if (!names.includes(this.chosen)) this.chosen = this.view.goals[0]?.name ?? names[0] ?? "";
    drawGame(this.svg, this.view, this.chosen, this.map);
    const robots = names.map((name) => {
      const made = newButton(name, name === this.chosen, () => this.choose(name));
      return Object.assign(made, { className: `chip ${colour(name)}` });
    });
    part("robots").replaceChildren(...robots);
    part("played").textContent = moves.join(" ");
    part("ahead").textContent = this.ahead.join(" ");
    button("undo").disabled = button("restart").disabled = moves.length === 0;
    button("next").disabled = this.ahead.length === 0;
    button("next-target").disabled = this.view.board.targets.length === 0;
    [input("must-turn").checked, input("barriers").checked] = [mustTurn, barriers];
    setLink({
      puzzle: text,
      moves: moves.join(" "),
      turn: mustTurn ? "1" : "",
      barriers: barriers ? "1" : "",
    });
    this.onChange();
  }

  private say(words: string): void {
    part("status").textContent = words;
  }

  /** Shows a search's figures. It gives `null` if there is no reply, or the position has changed. */
  private async watch<T>(
    start: (onProgress: (figures: Figures) => void) => Promise<T | null>,
  ): Promise<T | null> {
    const version = (this.version += 1);
    let known = "";
    this.say("Searching…");
    part("searching").classList.add("busy");
    const searched = start(({ lower, upper, states }) => {
      known =
        upper === null
          ? `At least ${counted(lower, "move")}`
          : `${String(lower)} to ${counted(upper, "move")}`;
      this.say(`Searching… ${known}, after ${counted(states, "state")}.`);
    });
    const reply = await searched.finally(() => part("searching").classList.remove("busy"));
    if (version !== this.version) return null;
    if (reply === null) this.say(`Stopped. ${known || "Nothing is proven yet"}.`);
    return reply;
  }

  private async solve(isHint: boolean): Promise<void> {
    const fields = { position: this.position, mebibytes: MEBIBYTES };
    const answer = await this.watch((onProgress) => this.search.run("solve", fields, onProgress));
    if (answer === null) return;
    this.ahead = answer.moves?.slice(0, isHint ? 1 : undefined) ?? [];
    this.say(this.verdict(answer) + (isHint && this.ahead[0] ? ` Try ${this.ahead[0]}.` : ""));
    this.choose(this.ahead[0]?.charAt(0) ?? this.chosen);
  }

  private verdict({ status, lower, moves }: Answer): string {
    const isUnderWay = this.position.moves.length > 0;
    const from = isUnderWay
      ? ` from here${this.position.mustTurn ? ", if its turns count afresh" : ""}`
      : "";
    if (status === "unsolvable") return `There is no solution${from}.`;
    if (status === "solved")
      return `A shortest solution has ${counted(moves?.length ?? 0, "move")}${from}.`;
    const best = moves ? ` The best that was found has ${String(moves.length)}.` : "";
    return `Out of memory. A solution takes at least ${counted(lower ?? 0, "move")}${from}.${best}`;
  }

  private async reach(): Promise<void> {
    const fields = { position: this.position, robot: this.chosen, mebibytes: MEBIBYTES };
    if (this.map.length > 0) {
      this.change({}, this.ahead);
      return;
    }
    const map = await this.watch((onProgress) => this.search.run("reach", fields, onProgress));
    if (map === null) return;
    this.map = map;
    this.say(`The fewest moves after which ${fields.robot} rests on each cell.`);
    this.show();
  }
}
