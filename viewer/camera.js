/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** Which part of a drawing the canvas shows. Dragging, the wheel and pinching move it. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{moved: (hasPanned: boolean) => void, clicked: (x: number, y: number) => void}} listener
   */
  constructor(canvas, listener) {
    this.canvas = canvas;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      if (pointers.size === 1) travelled = 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((each) => each !== event);
      const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
        Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
      if (other) this.zoom(apart(event, other) / apart(last, other), other.offsetX, other.offsetY);
      this.x -= (event.clientX - last.clientX) / this.scale / pointers.size;
      this.y -= (event.clientY - last.clientY) / this.scale / pointers.size;
      travelled += Math.abs(event.clientX - last.clientX) + Math.abs(event.clientY - last.clientY);
      if (travelled > 4) listener.moved(true);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && travelled <= 4) listener.clicked(...this.toDrawing(event.offsetX, event.offsetY));
    });
    canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), event.offsetX, event.offsetY);
      listener.moved(false);
    }, { passive: false });
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toDrawing(x, y) {
    return [this.x + (x - this.canvas.clientWidth / 2) / this.scale, this.y + (y - this.canvas.clientHeight / 2) / this.scale];
  }

  /** @returns {Box} */
  visible() {
    const [left, top] = this.toDrawing(0, 0);
    return { left, top, right: 2 * this.x - left, bottom: 2 * this.y - top };
  }

  /** The point given stays where it is. @param {number} factor */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const [beforeX, beforeY] = this.toDrawing(x, y);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-4), 200);
    const [afterX, afterY] = this.toDrawing(x, y);
    this.x += beforeX - afterX;
    this.y += beforeY - afterY;
  }

  /** @param {Box} box @param {number} largest */
  fit(box, largest) {
    const { clientWidth, clientHeight } = this.canvas;
    this.x = (box.left + box.right) / 2;
    this.y = (box.top + box.bottom) / 2;
    // The margins keep it clear of the buttons and the key.
    this.scale = Math.min(largest, (0.96 * clientWidth) / (box.right - box.left), (0.87 * clientHeight) / (box.bottom - box.top));
  }

  /** Moves only if the box is not all in view. @param {Box} box */
  reveal(box) {
    const seen = this.visible();
    const margin = 40 / this.scale;
    if (box.left < seen.left || box.right > seen.right) this.x = (box.left + box.right) / 2;
    if (box.top < seen.top + margin || box.bottom > seen.bottom - margin) this.y = (box.top + box.bottom) / 2;
  }

  /** The cleared canvas, ready to be drawn on in the drawing's own units. */
  begin() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    const scale = this.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.x * scale, height / 2 - this.y * scale);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    return pen;
  }
}
