// Rollup and Rolldown call `renderChunk` for all the chunks of an output before they wait for any, and work out hashes
// afterwards. So each call can wait here until all the chunks have come.
import type { Piece } from "./together.js";

interface Gathering<T> {
  /** By file name. A chunk that is not JavaScript has no piece. */
  arrived: Map<string, Piece | undefined>;
  result: Promise<T>;
  complete(): void;
  fail(error: unknown): void;
}

export class Gatherings<T> {
  readonly #open = new Map<string, Gathering<T>[]>();

  /**
   * Adds a chunk. `key` identifies its output, and `names` are all the chunks of that output. Once all have come, each
   * gets the result of one call of `judge`.
   */
  add(
    key: string,
    names: string[],
    name: string,
    piece: Piece | undefined,
    judge: (pieces: Piece[]) => Promise<T>,
  ): Promise<T> {
    const id = JSON.stringify([key, names]);
    const open = this.#open.get(id) ?? [];
    this.#open.set(id, open);
    // Two outputs that look alike may be rendered at once.
    const gathering = open.find(({ arrived }) => !arrived.has(name)) ?? start(judge);
    if (gathering.arrived.size === 0) open.push(gathering);
    gathering.arrived.set(name, piece);
    if (gathering.arrived.size === names.length) {
      open.splice(open.indexOf(gathering), 1);
      if (open.length === 0) this.#open.delete(id);
      gathering.complete();
    }
    return gathering.result;
  }

  /** Ends the wait of every chunk, since an output has failed. Its chunks must not join those of the next build. */
  abandon(error: unknown): void {
    for (const gathering of [...this.#open.values()].flat()) gathering.fail(error);
    this.#open.clear();
  }
}

function start<T>(judge: (pieces: Piece[]) => Promise<T>): Gathering<T> {
  const arrived = new Map<string, Piece | undefined>();
  let complete!: () => void, fail!: (error: unknown) => void;
  const completion = new Promise<void>((...ends) => ([complete, fail] = ends));
  return {
    arrived,
    result: completion.then(() => judge([...arrived.values()].filter((piece) => piece !== undefined))),
    complete,
    fail,
  };
}
