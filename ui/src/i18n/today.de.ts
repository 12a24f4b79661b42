// German: the page that a day begins with.

export const today = {
  tasks: {
    held: ["Angehaltene Überweisungen", "Vor dem Einreichen herausnehmen oder freigeben"],
    overdue: ["Überfällige Klärfälle", "Ihre Frist ist abgelaufen"],
    approval: ["Zweitfreigaben", "Entschieden, aber eine zweite Person muss noch zustimmen"],
    workflows: ["Rückfragen automatischer Abläufe", "Diese Belege warten auf Ihre Entscheidung"],
    arrived: ["Rückzahlung oder Storno ist da", "Nur noch ansehen und abschließen"],
    chase: ["Nachfassen", "Die Frist ist abgelaufen, und das Geld oder das Storno fehlt noch"],
    findings: [
      "Womöglich doppelt gebucht oder bezahlt",
      "In Ihren Buchungen und Kontoauszügen gefunden",
    ],
    outstanding: ["Noch zurückzuholen oder zu stornieren", "Entschieden, aber noch nicht erledigt"],
  } satisfies Record<string, [string, string]>,
  allClear: "Nichts wartet auf Sie.",
  onlyLater: (cases: string) => `Heute ist nichts zu entscheiden. Noch nicht erledigt: ${cases}.`,
  nothingKnown:
    "Die Daten sind nicht aktuell. Bitte importieren Sie neue Buchungen und Kontoauszüge: Erst dann zeigt sich, ob etwas zu klären ist.",
  upkeepTrouble:
    "Die letzte Sicherung oder Prüfung der Daten ist fehlgeschlagen. Näheres steht unter „Einrichten“, „Datenpflege“.",
  sources: "Wie aktuell sind die Daten?",
  books: "Buchungen",
  bank: "Kontoauszüge",
  through: (day: string) => `bis ${day}`,
  stale: (day: string) => `nur bis ${day}`,
  never: "noch keine importiert",
};
