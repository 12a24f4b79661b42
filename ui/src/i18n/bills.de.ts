// The German sentences about bills, and about getting the money back. They are part of the catalogue.

import type { Incident, Way } from "../api/generated";

export const bills = {
  title: "Belege",
  search: "Haben wir die schon bezahlt?",
  searchHint: "Lieferant, Rechnungsnummer, Betrag oder IBAN",
  lead: "Die Suche findet jede Rechnung aus Ihren Importen, auch ohne Klärfall.",
  none: "Dazu liegt keine Rechnung und keine Zahlung vor.",
  more: "Gezeigt werden die neuesten Treffer. Ein weiteres Wort findet ältere.",
  back: "Zurück",
  supplier: "Lieferant",
  invoice: "Rechnung",
  date: "Datum",
  amount: "Betrag",
  standing: "Stand",
  thisOne: "dieser Fall",
  owed: "Geschuldet",
  booked: "Gebucht",
  paid: "Bezahlt",
  refunded: "Zurückerhalten",
  unknown: "unbekannt",
  timesReceived: (times: number) => `${times}× erhalten`,
  timesBooked: (times: number) => `${times}× gebucht`,
  timesPaid: (times: number) => `${times}× bezahlt`,
  overpaid: (money: string) => `${money} zu viel bezahlt`,
  overbooked: (money: string) => `${money} zu viel gebucht`,
  less: (discount: string) => `nach ${discount} Skonto`,
  lessCredit: (credit: string) => `nach ${credit} Gutschrift`,
  paidOn: (date: string) => (date ? `bezahlt am ${date}` : "bezahlt"),
  partlyPaid: (rest: string) => `teilweise bezahlt, ${rest} offen`,
  unpaid: (through: string) => (through ? `bis ${through} nicht bezahlt` : "nicht bezahlt"),
  nothingOwed: "nichts zu zahlen",
  paymentUnknown: "Zahlung unbekannt",
  noPayments: "Ob bezahlt wurde, ist unbekannt: Für diese Zeit liegen keine Zahlungen vor.",
  path: "Weg der Rechnung",
  showGrounds: "Herkunft und Zuordnung",
  partOf: (whole: string) => `Teil von ${whole}`,
  bank: "Bank",
  alsoBooked: "Bank und Buchhaltung",
  neighbours: "Weitere Rechnungen dieses Lieferanten",
  showSupplier: "Lieferant ansehen",
  relink: "Zuordnung ändern",
  relinkEffect: (record: string) =>
    `${record}: Der Eintrag selbst bleibt, wie er ist. Die Änderung steht im Protokoll.`,
  alone: "Gehört nicht zu dieser Rechnung",
  toOther: "Gehört zu einer anderen Rechnung",
  byRules: "Wieder von Klärliste zuordnen lassen",
  chooseBill: "Bitte suchen und wählen Sie die Rechnung.",
  relinked: "Zuordnung geändert",
  alsoKnownAs: "Auch geführt als",
  accounts: "Kreditorenkonto",
  ibans: "Bankverbindungen",
  paidTo: (count: number, first: string, last: string) =>
    count === 1 ? `1 Zahlung am ${last}` : `${count} Zahlungen, ${first} bis ${last}`,
  neverPaidTo: "noch keine Zahlung im Kontoauszug",
  series: "Wiederkehrende Beträge",
  every: (days: number, count: number, last: string) =>
    `etwa alle ${days} Tage, ${count}-mal, zuletzt am ${last}`,
  decisions: "Klärfälle und Entscheidungen",
  allBills: "Rechnungen",
  owesYou: (sums: string) => `Nach den Belegen wurden ihm ${sums} zu viel bezahlt.`,
  joinedTo: "Es geht um dieselbe Rechnung wie in einem anderen Klärfall. Weiter in:",
  explained: "Spätere Belege zeigen, dass nichts doppelt ist. Der Fall wurde deshalb geschlossen.",
  notBorneOut: "Nach den Belegen, die inzwischen vorliegen, ist hier nichts doppelt.",
  story: {
    paid_twice: (name) =>
      `${name} wurde anscheinend doppelt bezahlt. Bitte prüfen Sie, ob die Zahlungen dieselbe Rechnung betreffen, und fordern Sie dann das Geld zurück.`,
    overpaid: (name) =>
      `Für ${name} wurde mehr bezahlt, als geschuldet war. Bitte prüfen Sie, ob es dafür einen Grund gibt, und fordern Sie sonst die Differenz zurück.`,
    booked_twice: (name) =>
      `${name} ist womöglich doppelt gebucht. Bitte vergleichen Sie die Buchungen: Ist es dieselbe Rechnung, muss eine storniert werden.`,
    received_twice: (name) => `Die Rechnung ${name} liegt mehrfach vor.`,
    paid_anyway: (name) =>
      `Die Überweisung zu ${name} wurde aus dem Zahllauf herausgenommen, ist aber trotzdem bezahlt worden. Bitte rufen Sie sofort Ihre Bank an, oder fordern Sie das Geld zurück.`,
    credit_not_taken: (name) =>
      `Eine Gutschrift zu ${name} wurde weder verrechnet noch ausgezahlt. Bitte fordern Sie den Betrag an, oder ziehen Sie ihn bei der nächsten Zahlung ab.`,
  } satisfies Record<Incident, (name: string) => string>,
};

export const reclaims = {
  both: "Zurückfordern und stornieren",
  reclaim: "Zurückfordern",
  reverse: "Stornieren",
  effect:
    "Klärliste bucht und überweist nichts. Der Fall wartet, bis das Geld da und das Storno gebucht ist; Brief und Stornostapel bereitet Klärliste vor.",
  doneEffect: "Sie halten fest, dass alles Angekreuzte schon erledigt ist.",
  what: "Was ist zu tun?",
  fromSupplier: "Vom Lieferanten zurückfordern",
  inBooks: "In der Buchhaltung korrigieren",
  amountOf: (what: string) => `Betrag: ${what}`,
  missing: "Bitte kreuzen Sie an, was zu tun ist, und geben Sie einen Betrag wie 1.190,00 an.",
  otherRecords: "Welche Einträge zu viel sind",
  happened: (money: string, way: string, date: string) =>
    date ? `${money} ${way} am ${date}` : `${money} ${way}`,
  onlyOnce: "Die Rechnung wurde nur einmal gebucht und bezahlt.",
  close: "Erledigt: Fall schließen",
  accept: "Übernehmen",
  outstanding: (rest: string, whole: string) =>
    rest === whole ? `${rest} offen` : `${rest} von ${whole} offen`,
  settled: (whole: string) => `${whole} erledigt`,
  settle: "Eingang oder Storno vermerken",
  way: "Was ist geschehen?",
  ways: {
    refund: "Das Geld ist eingegangen",
    offset: "Mit einer späteren Rechnung verrechnet",
    reversal: "Das Storno ist gebucht",
  } satisfies Record<Way, string>,
  reference: "Belegnummer (freiwillig)",
  badAmount: "Bitte geben Sie einen Betrag wie 1.190,00 ein.",
  badDate: "Bitte geben Sie das Datum als TT.MM.JJJJ ein.",
  unsettle: "Zurücknehmen",
  unsettleEffect: (what: string) => `Der Vermerk „${what}“ gilt dann nicht mehr.`,
  letter: "Brief an den Lieferanten",
  reminder: "Erinnerung an den Lieferanten",
  written: (day: string, who: string, deadline: string) =>
    `Schreiben vom ${day} (${who}), Frist bis ${deadline}`,
  overdue: "Die Frist ist abgelaufen, und das Geld ist nicht da. Eine Erinnerung liegt bereit.",
  overdueShort: "Frist abgelaufen",
  language: "Sprache des Schreibens",
  sender: "Absender",
  recipient: "Empfänger",
  mailAddress: "E-Mail-Adresse des Lieferanten",
  iban: "Ihre IBAN für die Rückzahlung",
  badIban: "Das ist keine gültige IBAN.",
  deadline: "Frist",
  subject: "Betreff",
  body: "Text",
  rewrite: "Text neu erstellen",
  savePdf: "Als PDF speichern …",
  saveMail: "Als E-Mail-Entwurf speichern …",
  sendYourself: "Klärliste versendet nichts. Mit dem Speichern beginnt die Frist zu laufen.",
  fileName: "Rueckforderung",
  batches: "Stornostapel für DATEV",
  batchesLead:
    "Eine Datei je Monat für Ihre Steuerkanzlei, mit den Konten und dem Steuerschlüssel der ursprünglichen Buchung und nicht festgeschrieben. Noch hat kein echtes DATEV einen solchen Stapel eingelesen: Bitte lassen Sie den ersten genau prüfen.",
  noBatches: "Es steht kein Storno aus.",
  bookings: (count: number) => (count === 1 ? "1 Buchung" : `${count} Buchungen`),
  wasSaved: "schon gespeichert, bitte nicht zweimal einlesen",
  saveBatch: "Speichern …",
  saveAgain: "Erneut speichern …",
  byHand: "Von Hand zu stornieren",
};

export const questions = {
  title: "Gleiche Fragen",
  lead: (findings: string, total: string) =>
    `${findings} offene Funde stellen ${total} verschiedene Fragen. Was ein Lieferant immer so macht, beantworten Sie einmal für alle.`,
  none: "Keine Frage kommt mehrfach vor.",
  show: "Ansehen",
  answer: "Für alle beantworten",
  alike: (count: number) =>
    count === 1
      ? "1 weiterer Fund stellt dieselbe Frage."
      : `${count} weitere Funde stellen dieselbe Frage.`,
  effect: (party: string, grounds: string) =>
    `Funde von „${party}“ mit genau diesen Merkmalen gelten als keine Dublette, auch künftige: ${grounds}. Alle anderen Dubletten dieses Lieferanten werden weiter gemeldet. Sie können die Antwort zurücknehmen.`,
  upTo: "Nur bis zu diesem Betrag",
  covers: (cases: string, money: string, left: number) =>
    `Das entscheidet ${cases} über zusammen ${money}.${left > 0 ? ` Einzeln zu prüfen bleiben: ${left}.` : ""}`,
  answered: (cases: string) => `${cases} entschieden`,
  answers: "Geltende Antworten",
  given: (who: string, day: string, upTo: string) => `${who}, ${day}, bis ${upTo}`,
  undo: "Zurücknehmen",
  undoEffect: (cases: string) =>
    `Die Antwort gilt nicht mehr. Wieder geöffnet wird, was sie entschieden hat: ${cases}.`,
  byAnswer: "Entschieden durch eine Antwort für alle gleichen Funde.",
  searchAgain: "Gespeicherte Belege erneut durchsuchen",
  searchAgainLead:
    "Findet, was ein Import wegen seines Mindestbetrags oder seiner Empfindlichkeit ausgelassen hat.",
  leastAmount: "Mindestbetrag",
  count: "Suchen",
  found: (cases: string, sums: string) => `Noch ohne Klärfall: ${cases} über ${sums}.`,
  nothingLeftOut: "Es wurde nichts ausgelassen.",
  open: "Klärfälle anlegen",
};

export const report = {
  title: "Bericht",
  print: "Als PDF speichern …",
  checked: (rows: string) => `Geprüfte Buchungen, Zahlungen und Belege: ${rows}.`,
  checkedOperations: (count: string) => `Automatische Vorgänge: ${count}.`,
  found: "Gefunden",
  undecided: "Davon nicht entschieden",
  prevented: "Verhindert",
  reversed: "Storniert",
  recovered: "Zurückerhalten",
  outstanding: "Von Lieferanten noch offen",
  causes: "Häufigste Ursachen",
  suppliers: "Lieferanten",
  nothing: "In diesem Zeitraum wurde nichts gefunden.",
  once: "Jeder Vorfall zählt in jeder Zahl einmal. Eine doppelt gebuchte und bezahlte Rechnung steht unter „Storniert“ und unter „Zurückerhalten“.",
};
