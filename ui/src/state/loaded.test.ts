import { expect, test } from "vitest";
import { Loaded, Pages, type Page } from "./loaded.svelte";

const pause = (): Promise<void> => new Promise((done) => setTimeout(done));

/** Requests that are answered only when the test says so. */
function slow() {
  const open: { answer: (value: string) => void; fail: (error: unknown) => void }[] = [];
  const read = () => new Promise<string>((answer, fail) => open.push({ answer, fail }));
  return { open, read };
}

test("a slow answer is shown although the log keeps growing, and one more request follows it", async () => {
  const [loaded, { open, read }] = [new Loaded<string>(), slow()];
  void loaded.load(read);
  const refreshed = Promise.all([loaded.refresh(), loaded.refresh(), loaded.refresh()]);
  await pause();
  expect(open).toHaveLength(1);
  open[0]?.answer("first");
  await pause();
  expect([loaded.value, open.length]).toEqual(["first", 2]);
  open[1]?.answer("second");
  await refreshed;
  expect([loaded.value, open.length]).toEqual(["second", 2]);
});

test("the answer to an earlier question is dropped, and a refresh asks the latest", async () => {
  const [loaded, earlier] = [new Loaded<string>(), slow()];
  void loaded.load(earlier.read);
  const refreshed = loaded.refresh();
  await loaded.load(() => Promise.resolve("later"));
  earlier.open[0]?.answer("earlier");
  await refreshed;
  expect([loaded.value, earlier.open.length]).toEqual(["later", 1]);
});

test("a failure keeps what is shown, and the next answer clears it", async () => {
  const [loaded, { open, read }] = [new Loaded<string>(), slow()];
  loaded.set("shown");
  const failed = loaded.load(read);
  open[0]?.fail("cut off");
  await failed;
  expect([loaded.value, loaded.problem?.code]).toEqual(["shown", "internal"]);
  await loaded.refresh(() => Promise.resolve("again"));
  expect([loaded.value, loaded.problem]).toEqual(["again", null]);
});

test("a list is refreshed as far as it has been scrolled, and another list starts at its top", async () => {
  const pages = new Pages<number>();
  let rows = Array.from({ length: 250 }, (_, index) => index);
  const readPage = (limit: number, cursor = "0"): Promise<Page<number>> => {
    const end = Number(cursor) + limit;
    const next_cursor = end < rows.length ? String(end) : null;
    return Promise.resolve({
      items: rows.slice(Number(cursor), end),
      total: rows.length,
      next_cursor,
    });
  };
  await pages.show(readPage);
  await pages.more();
  rows = rows.slice(1);
  await pages.refresh();
  expect([pages.items, pages.generation]).toEqual([rows.slice(0, 200), 1]);
  await pages.show(readPage);
  expect([pages.items, pages.generation]).toEqual([rows.slice(0, 100), 2]);
});
