import { expect, test } from "vitest";
import { Formats, totals } from "./formats";

test.each([
  ["de", "-1190.50", "EUR", "-1.190,50 €"],
  ["en", "1190.50", "EUR", "€1,190.50"],
  ["de", "9999999999999.99", "EUR", "9.999.999.999.999,99 €"],
  ["de", "1.250", "IQD", "1,250 IQD"],
])("%s writes %s %s as %s", (language, amount, currency, expected) => {
  expect(new Formats(language).money({ amount, currency }).replace("\u00a0", " ")).toBe(expected);
});

test("sums are exact and kept apart by currency", () => {
  const amounts = ["0.10 EUR", "0.20 EUR", "500 JPY", "-0.35 EUR"].map((text) => text.split(" "));
  expect(totals([null, ...amounts.map(([amount, currency]) => ({ amount, currency }))])).toEqual([
    { amount: "-0.05", currency: "EUR" },
    { amount: "500", currency: "JPY" },
  ]);
});

test("a percentage is rounded, but never to all or none", () => {
  const percents = [0, 1, 290, 667, 999, 1000].map((part) => new Formats("en").percent(part, 1000));
  expect(percents).toEqual(["0%", "1%", "29%", "67%", "99%", "100%"]);
});
