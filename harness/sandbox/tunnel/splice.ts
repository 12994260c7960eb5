import type { Duplex } from "node:stream";

/** Joins two streams both ways. When one closes, the other first delivers what it has been given. */
export function splice(a: Duplex, b: Duplex): void {
  for (const [from, to] of [
    [a, b],
    [b, a],
  ] as const) {
    from.pipe(to);
    from.on("error", () => to.destroy());
    from.on("close", () => (to.writableFinished ? to.destroy() : to.end(() => to.destroy())));
  }
}
