// Data that is read again whenever something changes. A slow answer never replaces a newer one.

import { asProblem } from "../api/problem";
import { limits, type Problem } from "../api/generated";

export class Loaded<Value> {
  value = $state.raw<Value | null>(null);
  problem = $state.raw<Problem | null>(null);
  #turn = 0;
  #latest: Promise<void> | null = null;
  #read: (() => Promise<Value>) | null = null;
  #waiting: Promise<void> | null = null;

  /**
   * Asks another question, and drops the answer to any earlier one. It ends once the value is this
   * answer or a newer one. What `alongside` changes is shown with the value.
   */
  async load(read: () => Promise<Value>, alongside?: () => void): Promise<void> {
    this.#read = read;
    this.#latest = this.#take(read, alongside);
    await this.#settled();
  }

  /**
   * Asks the same question again. An answer that is under way is shown first, or a slow one would
   * never be while the log grows. All who ask meanwhile share one further request.
   */
  refresh(read?: () => Promise<Value>): Promise<void> {
    return (this.#waiting ??= this.#settled().then(() => {
      this.#waiting = null;
      const question = read ?? this.#read;
      return question ? this.load(question) : undefined;
    }));
  }

  async #settled(): Promise<void> {
    for (let awaited: unknown = null; awaited !== this.#latest;) await (awaited = this.#latest);
  }

  async #take(read: () => Promise<Value>, alongside?: () => void): Promise<void> {
    const turn = ++this.#turn;
    try {
      const value = await read();
      if (turn !== this.#turn) return;
      this.set(value);
      alongside?.();
    } catch (error) {
      if (turn === this.#turn) this.problem = asProblem(error);
    }
  }

  set(value: Value | null): void {
    this.#turn++;
    this.value = value;
    this.problem = null;
  }
}

export interface Page<Item> {
  items: Item[];
  total: number;
  is_total_capped?: boolean;
  next_cursor: string | null;
}

type ReadPage<Item> = (limit: number, cursor?: string) => Promise<Page<Item>>;

const PAGE_ROWS = 100;

/** A list that is loaded as far as it has been scrolled. */
export class Pages<Item> extends Loaded<Page<Item>> {
  /** Grows each time that another list is shown, as against the same one refreshed. */
  generation = $state(0);
  #readPage: ReadPage<Item> | null = null;
  #wanted = PAGE_ROWS;

  get items(): Item[] {
    return this.value?.items ?? [];
  }

  async show(readPage: ReadPage<Item>): Promise<void> {
    this.#readPage = readPage;
    this.#wanted = PAGE_ROWS;
    await this.load(() => this.#fill(null));
    this.generation++;
  }

  forget(): void {
    this.#readPage = null;
    this.set(null);
  }

  override async refresh(): Promise<void> {
    if (this.#readPage) await super.refresh(() => this.#fill(null));
  }

  async more(): Promise<void> {
    const start = this.value;
    if (!start?.next_cursor || this.#wanted > this.items.length) return;
    this.#wanted += PAGE_ROWS;
    await this.load(() => this.#fill(start));
  }

  async #fill(start: Page<Item> | null): Promise<Page<Item>> {
    const readPage = this.#readPage;
    let page = start;
    while (readPage && (!page || (page.next_cursor && page.items.length < this.#wanted))) {
      const items: Item[] = page?.items ?? [];
      const limit = Math.min(this.#wanted - items.length, limits.pageRows);
      const next: Page<Item> = await readPage(limit, page?.next_cursor ?? undefined);
      page = { ...next, items: [...items, ...next.items] };
    }
    return page ?? { items: [], total: 0, next_cursor: null };
  }
}
