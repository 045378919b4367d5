import { showBoard } from "./panel.js";
import { byId, say } from "./text.js";
import { none, trace } from "./trace.js";

/** Plays the solution, a move at a time. */
export class Replay {
  /** The move being shown, or none. */
  move = none;
  #timer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  start() {
    this.stop();
    this.move = 0;
    const moves = trace.solution.length - 1;
    const milliseconds = Math.min(700, Math.max(trace.solution[0].board.length > 0 ? 300 : 16, 6000 / moves));
    this.#timer = setInterval(() => {
      if (this.move < moves) this.move++;
      else clearInterval(this.#timer);
      this.changed();
    }, milliseconds);
  }

  stop() {
    clearInterval(this.#timer);
    this.move = none;
  }

  show() {
    byId("replay").hidden = this.move === none;
    if (this.move === none) return;
    const { board, name } = trace.solution[this.move];
    showBoard(byId("replay-board"), board, 13);
    const caption = say("Move {} of {}", this.move, trace.solution.length - 1);
    byId("replay-caption").textContent = board.length > 0 ? caption : say("{}: {}", caption, name);
  }
}
