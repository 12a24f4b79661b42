import { expect, test } from "vitest";
import { namedPeriod, typedPeriod } from "./periods";

test.each([
  ["lastMonth", "2025-12-31T23:30:00Z", "2025-11-30T23:00:00.000Z", "2025-12-31T23:00:00.000Z"],
  ["lastQuarter", "2026-05-10T12:00:00Z", "2025-12-31T23:00:00.000Z", "2026-03-31T22:00:00.000Z"],
  ["today", "2026-10-25T12:00:00Z", "2026-10-24T22:00:00.000Z", "2026-10-25T23:00:00.000Z"],
])("%s at %s follows the local calendar", (name, now, from, until) => {
  expect(namedPeriod(name, Date.parse(now))).toEqual({ from, until });
});

test("a typed period includes its last day, and refuses what is no date", () => {
  expect(typedPeriod("1.2.2026", "2026-02-01")).toEqual({
    from: "2026-01-31T23:00:00.000Z",
    until: "2026-02-01T23:00:00.000Z",
  });
  for (const [first, last] of [
    ["30.02.2026", ""],
    ["01/02/2026", ""],
    ["02.02.2026", "01.02.2026"],
  ]) {
    expect(typedPeriod(first, last)).toBeNull();
  }
});
