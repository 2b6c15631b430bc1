// A robot puzzle: its drawing, the chosen robot, and the moves that are played on it.

import { anySeed, counted, enable, input, newButton, on, part } from "./dom.js";
import { drawBoard, drawPieces, paint, slide } from "./draw.js";
import { ask } from "./engine.js";
import type { Edit, Label, Position, Trail } from "./engine.js";
import { isSame } from "./store.js";
import type { Doc, Store } from "./store.js";
import { BoardWindow } from "./window.js";

/** Each rule's box, and what is said as it is unticked. */
const RULES: Record<string, string> = {
  "must-turn": "The turning rule is now off.",
  barriers: "The barriers are now off.",
};

/** A search's moves, with the position that they go on from. */
interface Suggestion {
  from: Position;
  moves: string[];
}

/** A reach map, with all that it depends on. */
interface ReachMap {
  position: Position;
  robot: string;
  labels: Label[];
}

export class Game {
  readonly window: BoardWindow;
  /** The robot that the arrows move. */
  chosen = "";
  onChoice: () => void = () => undefined;
  /** Each of these is drawn only while it fits the position on the screen. */
  private suggestion: Suggestion | undefined;
  private map: ReachMap | undefined;
  /** The goals as they were last drawn. New ones choose their robot. */
  private goals = "";

  constructor(readonly store: Store) {
    this.window = new BoardWindow("board", () => store.view.board);
    on("next", "click", () => this.next());
    on("restart", "click", () => this.change({ moves: [] }));
    on("next-target", "click", () => {
      this.change(ask("edit", { position: store.doc.position, edit: { kind: "nextTarget" } }));
    });
    on("deal", "click", () => {
      const barriers = store.view.board.barriers.length > 0;
      this.change({ text: ask("deal", { seed: anySeed(), barriers }), moves: [] });
    });
    this.onRule("barriers", (on) => this.edit({ kind: "barriers", on }));
    this.onRule("must-turn", (mustTurn) => {
      this.revise(ask("settle", { position: { ...store.doc.position, mustTurn } }));
    });
    store.listen((before) => this.follow(before));
    this.drawBoard(false);
    this.show();
    this.sayMoves();
  }

  change(changes: Partial<Position>): void {
    this.store.change({ position: { ...this.store.doc.position, ...changes } });
  }

  edit(edit: Edit): void {
    this.revise(ask("edit", { position: this.store.doc.position, edit }));
  }

  /** Changes the start or a rule, and says so if that has cost moves. */
  revise(changes: Partial<Position>): void {
    const played = this.store.doc.position.moves.length;
    this.change(changes);
    const lost = played - this.store.doc.position.moves.length;
    if (lost === 0) return;
    const which = lost === played ? "Your" : "The last";
    const [verb, them] = lost === 1 ? ["fits", "it"] : ["fit", "them"];
    this.say(`${which} ${counted(lost, "move")} no longer ${verb}. Undo brings ${them} back.`);
  }

  play(way: string, robot: string = this.chosen): void {
    if (this.store.view.isSolved) {
      throw new Error("this round is over; go on to the next target, or undo");
    }
    this.change({ moves: [...this.store.doc.position.moves, robot + way] });
  }

  next(): void {
    const [move] = this.ahead();
    if (move !== undefined) this.play(move.slice(1), move.charAt(0));
  }

  choose(name: string): void {
    const isNew = name !== this.chosen;
    this.chosen = name;
    this.show();
    if (isNew) this.onChoice();
  }

  /** Lines these moves up for Next, and draws the first as an arrow. */
  suggest(moves: string[]): void {
    this.suggestion = { from: this.store.doc.position, moves };
    this.chosen = moves[0]?.charAt(0) ?? this.chosen;
    this.show();
  }

  showMap(map: ReachMap | undefined): void {
    this.map = map;
    this.show();
  }

  say(words: string): void {
    part("status").textContent = words;
  }

  /** Says more after what has been said. */
  add(words: string): void {
    part("status").append(` ${words}`);
  }

  /** The box shows the document, so it changes only once that has. */
  private onRule(id: string, change: (isOn: boolean) => void): void {
    on(id, "change", () => {
      const isOn = input(id).checked;
      input(id).checked = !isOn;
      change(isOn);
    });
  }

  /** The moves that Next will play: what is left of the suggestion, as long as the player keeps to it. */
  private ahead(): string[] {
    const { position, tab } = this.store.doc;
    if (this.suggestion === undefined || tab !== "play") return [];
    const { from, moves } = this.suggestion;
    const line = [...from.moves, ...moves];
    const { length } = position.moves;
    const isOnLine = isSame(position, { ...from, moves: line.slice(0, length) });
    return isOnLine && length >= from.moves.length ? line.slice(length) : [];
  }

  private labels(): Label[] {
    const { position, tab } = this.store.doc;
    const fits =
      tab === "play" && this.map?.robot === this.chosen && isSame(this.map.position, position);
    return fits ? (this.map?.labels ?? []) : [];
  }

  private follow(before: Doc): void {
    const { position, tab } = this.store.doc;
    if (isSame(before.position, position) && before.tab === tab) return;
    const isSameBoard = before.position.text === position.text;
    if (!isSameBoard) this.drawBoard(tab === "setup" && before.tab === "setup");
    // The arrows move the robot whose move is drawn.
    this.chosen = this.ahead()[0]?.charAt(0) ?? this.chosen;
    const ticked = Object.entries(RULES).filter(([id]) => input(id).checked);
    this.show();
    this.sayMoves();
    // Another puzzle brings its own rules, and the boxes may be off the screen.
    for (const [id, words] of ticked) if (!input(id).checked) this.add(words);
    const last = this.store.view.trails.at(-1);
    if (last && isSameBoard && position.moves.length === before.position.moves.length + 1) {
      slide(this.window.svg, last);
    }
  }

  private drawBoard(isEdited: boolean): void {
    const { board, robots, goals } = this.store.view;
    drawBoard(this.window.svg, board, Math.max(board.rows, board.cols) <= 40 ? 0.55 : 0);
    this.window.fit(JSON.stringify([board.rows, board.cols, board.walls]), isEdited);
    const names = robots.map(({ name }) => name);
    const isNewTask = !isEdited && JSON.stringify(goals) !== this.goals;
    this.goals = JSON.stringify(goals);
    if (isNewTask || !names.includes(this.chosen)) {
      this.chosen = goals[0]?.name ?? names[0] ?? "";
    }
    if (part("robots").textContent !== names.join("")) {
      const chip = (name: string): HTMLElement => {
        const made = newButton(name, () => this.choose(name));
        made.className = "chip";
        return paint(made, name);
      };
      part("robots").replaceChildren(...names.map(chip));
    }
    const playable = board.targets.filter(({ name }) => name === null || names.includes(name));
    const offers = (goals.length > 0 ? [] : playable).map(({ title, name, cell }) =>
      newButton(title, () => {
        this.edit({ kind: "goal", name, cell });
        part("board-window").focus();
      }),
    );
    part("targets").replaceChildren(...offers);
    part("task").textContent = this.task();
  }

  private task(): string {
    const { goals, board } = this.store.view;
    const [goal] = goals;
    if (goal === undefined) {
      return `This board has no goal. ${board.targets.length > 0 ? "Choose one of its targets." : "Give it one under Set up."}`;
    }
    const robot = goal.name === null ? "any robot" : `robot ${goal.name}`;
    const square = `the marked square in row ${String(goal.cell[0])}, column ${String(goal.cell[1])}`;
    const task = goals.length > 1 ? "a robot to each marked square" : `${robot} to ${square}`;
    return `Robots slide until a wall or a robot stops them. Bring ${task}.`;
  }

  private show(): void {
    const { view, doc } = this.store;
    drawPieces(this.window.svg, view, {
      chosen: this.chosen,
      map: this.labels(),
      hint: this.hint(),
    });
    for (const chip of part("robots").children) {
      chip.ariaPressed = String(chip.textContent === this.chosen);
    }
    part("played").textContent = doc.position.moves.join(" ");
    part("ahead").textContent = this.ahead().join(" ");
    // The last move that is played and the next stay in view.
    part("moves").scrollTop = part("played").offsetHeight - part("moves").clientHeight / 2;
    enable("restart", doc.position.moves.length > 0);
    enable("next", this.ahead().length > 0);
    enable("next-target", view.board.targets.length > 0);
    for (const id of ["solve", "hint"]) enable(id, view.goals.length > 0 && !view.isSolved);
    input("must-turn").checked = doc.position.mustTurn;
    input("barriers").checked = view.board.barriers.length > 0;
    input("barriers").disabled = !view.hasPrintedBarriers && view.board.barriers.length === 0;
  }

  private hint(): Trail | undefined {
    const { position } = this.store.doc;
    const [move] = this.ahead();
    if (move === undefined) return undefined;
    const moves = [...position.moves, move];
    return ask("view", { position: { ...position, moves } }).trails.at(-1);
  }

  private sayMoves(): void {
    const { view, doc } = this.store;
    const played = counted(doc.position.moves.length, "move");
    if (view.goals.length === 0) this.say("This board has no goal.");
    else this.say(view.isSolved ? `Solved in ${played}.` : `${played} played.`);
  }
}
