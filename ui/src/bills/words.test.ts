import { expect, test } from "vitest";
import { labels } from "../api/generated";
import { de } from "../i18n/de";
import { Formats } from "../i18n/formats";
import { headlineOf, standingOf, stepsOf } from "./words";

const words = { text: de, labels: labels.de, format: new Formats("de") };
const plain = (text) => text.replaceAll("\u00a0", " ");
const bill = (balance) => ({
  last_paid: "2026-03-19",
  balance: {
    currency: "EUR",
    owed: "100.00",
    paid: "100.00",
    unpaid: "0.00",
    overpaid: "0.00",
    overbooked: "0.00",
    times_received: 1,
    times_booked: 1,
    times_paid: 1,
    known_through: "2026-11-30",
    ...balance,
  },
});

test.for([
  [{}, "bezahlt am 19.03.2026"],
  [{ paid: null, unpaid: null, overpaid: null }, "Zahlung unbekannt"],
  [{ paid: "0.00", unpaid: "100.00" }, "bis 30.11.2026 nicht bezahlt"],
  [{ paid: "40.00", unpaid: "60.00" }, "teilweise bezahlt, 60,00 € offen"],
  [{ paid: "200.00", overpaid: "100.00" }, "100,00 € zu viel bezahlt"],
  [{ owed: "0.00", paid: "0.00" }, "nichts zu zahlen"],
  [{ owed: null, unpaid: null, overpaid: null }, "bezahlt am 19.03.2026"],
])("a bill with %o is: %s", ([balance, standing]) => {
  expect(plain(standingOf(bill(balance), words))).toBe(standing);
});

test("the headline names cash before the books", () => {
  const twice = { times_booked: 2, times_paid: 2, overpaid: "100.00", overbooked: "100.00" };
  expect(headlineOf(bill(twice).balance, words).map(plain)).toEqual([
    "2× gebucht",
    "2× bezahlt",
    "100,00 € zu viel bezahlt",
  ]);
});

test("a payment in the books and at the bank is one step", () => {
  const path = [
    { stage: "booked", payment: null },
    { stage: "payment_booked", payment: 0 },
    { stage: "paid", payment: 0 },
    { stage: "payment_booked", payment: 1 },
  ];
  expect(stepsOf(path).map(({ record, isBooked }) => [record.stage, isBooked])).toEqual([
    ["booked", false],
    ["paid", true],
    ["payment_booked", false],
  ]);
});
