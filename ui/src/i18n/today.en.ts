// English: the page that a day begins with.

import type { today as german } from "./today.de";

export const today: typeof german = {
  tasks: {
    held: ["Held transfers", "Leave them out or release them before the file is submitted"],
    overdue: ["Overdue cases", "Their due time has passed"],
    approval: ["Second approvals", "Decided, but a second person still has to agree"],
    workflows: ["Questions from workflows", "These documents wait for your decision"],
    arrived: ["The refund or reversal has arrived", "Only to be looked at and closed"],
    chase: ["To chase", "The deadline has passed, and the money or the reversal is still missing"],
    findings: ["Perhaps booked or paid twice", "Found in your bookings and statements"],
    outstanding: ["Still to be recovered or reversed", "Decided, but not done yet"],
  },
  allClear: "Nothing waits for you.",
  onlyLater: (cases) => `Nothing has to be decided today. Not resolved yet: ${cases}.`,
  nothingKnown:
    "The data is not current. Please import new bookings and statements: only then will it show whether anything needs settling.",
  upkeepTrouble: "The last backup or check of the data failed. “Set-up”, “Upkeep” says more.",
  sources: "How current is the data?",
  books: "Bookings",
  bank: "Statements",
  through: (day) => `through ${day}`,
  stale: (day) => `only through ${day}`,
  never: "none imported yet",
};
