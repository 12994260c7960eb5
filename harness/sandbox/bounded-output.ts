/** Keeps the start and the end of a stream of any length. */
export class BoundedOutput {
  readonly #halfBytes: number;
  #head: Buffer = Buffer.alloc(0);
  #tail: Buffer = Buffer.alloc(0);
  #totalBytes = 0;

  constructor(maxBytes: number) {
    this.#halfBytes = Math.ceil(maxBytes / 2);
  }

  add(chunk: Buffer): void {
    this.#totalBytes += chunk.length;
    const room = this.#halfBytes - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    if (chunk.length > room) this.#tail = Buffer.concat([this.#tail, chunk.subarray(room)]).subarray(-this.#halfBytes);
  }

  get droppedBytes(): number {
    return this.#totalBytes - this.#head.length - this.#tail.length;
  }

  toString(): string {
    if (this.droppedBytes === 0) return Buffer.concat([this.#head, this.#tail]).toString();
    return `${this.#head}\n[… ${this.droppedBytes} bytes left out …]\n${this.#tail}`;
  }
}
