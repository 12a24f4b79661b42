// The German catalogue. It defines the shape that the English one has to fill.

import { audit, erasure, upkeep } from "./audit.de";
import { documents } from "./documents.de";
import { gate, reconciling, rules } from "./gate.de";
import { findings, importing } from "./imports.de";
import { receivers, setup, targets } from "./setup.de";
import { overview, people, session, teamwork } from "./team.de";
import type { Choice, Reason } from "../api/generated";

/** The words that a sentence about a case is built from. */
export interface Story {
  /** The document's reference, or else the key. */
  name: string;
  target: string | null;
  attempts: number;
  /** When the latest attempt was made. */
  time: string | null;
  allBooked: boolean;
}

const target = (story: Pick<Story, "target">): string =>
  story.target ? `Zielsystem (${story.target})` : "Zielsystem";

export const de = {
  importing,
  documents,
  findings,
  gate,
  rules,
  reconciling,
  setup,
  targets,
  receivers,
  session,
  people,
  teamwork,
  overview,
  audit,
  upkeep,
  erasure,
  common: {
    cancel: "Abbrechen",
    close: "Schließen",
    retry: "Erneut versuchen",
    loading: "Wird geladen …",
    copy: (what: string) => `${what} kopieren`,
    copied: "Kopiert",
    copyFailed: "Kopieren ist nicht gelungen. Bitte markieren Sie den Text.",
    control: "Strg",
    enter: "Enter",
    tenant: "Mandant",
    allTenants: "Alle Mandanten",
    resetFilters: "Filter zurücksetzen",
    automatic: "Klärliste",
  },
  navigation: {
    upkeep: "Datenpflege",
    label: "Bereiche",
    mine: "Meine",
    open: "Offen",
    waiting: "Wartend",
    done: "Erledigt",
    findings: "Funde",
    import: "Import",
    overdue: "Überfällig",
    approval: "Zweitfreigabe",
    postponed: "Wiedervorlage",
    filtered: "Auswahl",
    overview: "Übersicht",
    team: "Team",
    reconcile: "Abgleich",
    rules: "Regeln",
    log: "Protokoll",
    connect: "Abläufe",
    listening: "Empfang aktiv",
    notListening: "Empfang gestört",
    settings: "Einstellungen",
    help: "Tastenkürzel",
    commands: "Befehle",
  },
  start: {
    title: "Willkommen bei Klärliste",
    lead: "Hier landet, was ein automatischer Ablauf nicht selbst entscheiden kann: Wurde die Rechnung schon gebucht? Sind das zwei Belege oder einer? Sie entscheiden, und das Protokoll hält es fest.",
    samples: "Beispielfälle ausprobieren",
    samplesHint: "Erfundene Fälle zum Üben, getrennt von Ihren echten Daten.",
    connect: "Ablauf verbinden",
    import: "Datei importieren",
    importHint: "Findet doppelte Buchungen in einem Export aus ERP, DATEV oder Bank.",
    connectHint: "n8n oder ein Skript auf diesem Rechner meldet seine Klärfälle hierher.",
    banner: "Sie sehen Beispielfälle. Ihre echten Daten bleiben unberührt.",
    leave: "Beispiele verlassen",
    cannotOpen: "Der Datenordner lässt sich nicht öffnen",
  },
  queue: {
    label: "Klärfälle",
    search: "Suchen",
    searchHint: "Partner, Beleg, Betrag …",
    reason: "Anlass",
    allReasons: "Alle Anlässe",
    sort: "Sortierung",
    count: (count: string, one: boolean) => (one ? "1 Klärfall" : `${count} Klärfälle`),
    attempts: (count: number) => (count === 1 ? "1 Versuch" : `${count} Versuche`),
    target: "Ziel",
    unassigned: "nicht zugewiesen",
    elsewhere: (count: string, place: string) => `${count} unter „${place}“`,
    noMatch: "Kein Klärfall passt zu Suche und Filtern.",
    empty: {
      overdue: "Kein Fall ist überfällig.",
      approval: "Keine Entscheidung wartet auf eine Zweitfreigabe.",
      postponed: "Kein Fall liegt auf Wiedervorlage.",
      filtered: "Kein Fall passt zu dieser Auswahl.",
      findings: "Keine offenen Funde. Importieren Sie einen Export, um nach Dubletten zu suchen.",
      mine: "Ihnen ist kein offener Fall zugewiesen.",
      open: "Alles geklärt. Neue Fälle erscheinen hier von selbst.",
      waiting: "Keine Entscheidung wartet auf ihre Ausführung.",
      done: "Noch ist kein Fall erledigt.",
    },
    mark: "Markieren",
    marked: (count: number) => `${count} markiert`,
    unmark: "Markierung aufheben",
    nothingSelected: "Kein Klärfall ausgewählt.",
  },
  case: {
    label: "Klärfall",
    opened: (when: string) => `eröffnet ${when}`,
    question: "Hinweis des Ablaufs",
    records: "Beleg",
    field: "Feld",
    differs: "weicht ab",
    moreFields: (count: number) => `${count} weitere Felder stehen in den Rohdaten.`,
    party: "Partner",
    reference: "Belegnummer",
    date: "Belegdatum",
    amount: "Betrag",
    class: "Art",
    state: "Stand",
    targetId: "Nr. im Zielsystem",
    trigger: "Auslöser",
    key: "Schlüssel",
    caseId: "Klärfall-ID",
    kind: "Vorgangsart",
    targetState: "Zielzustand",
    presence: {
      unknown: "Ob es den Eintrag gibt, ist unbekannt",
      present: "Ein Eintrag ist vorhanden",
      absent: "Kein Eintrag vorhanden",
    },
    neverChecked: "Es ist weder belegt noch ausgeschlossen.",
    attempts: "Versuche",
    severalRecords: (ids: string) => `Es wurden mehrere Einträge gemeldet: ${ids}`,
    moreAttempts: (count: number) => `${count} weitere ohne Wirkung anzeigen`,
    difference: "Differenz",
    confirmed: "Nicht ausgeführt; vorhandener Eintrag bestätigt",
    noAttempts: "Es wurde kein Versuch gemeldet.",
    running: (until: string) => `Läuft, längstens bis ${until}`,
    approved: "nach Freigabe",
    history: "Verlauf",
    by: (who: string) => `von ${who}`,
    historyCut: "Ältere Einträge stehen im Protokoll.",
    unassigned: "niemand",
    comment: "Kommentar",
    commentHint: "Kommentar schreiben …",
    addComment: "Kommentieren",
    raw: "Rohdaten",
    showInLog: "Im Protokoll zeigen",
    reopened: (decision: string, who: string, outcome: string) =>
      `Dieser Fall war schon entschieden: „${decision}“ von ${who}. Ergebnis: ${outcome}.`,
  },
  story: {
    outcome_unknown: (story) =>
      `${story.name} wurde ${story.time ? `am ${story.time} ` : ""}gesendet, aber eine Bestätigung kam nicht. Bitte sehen Sie im ${target(story)} nach, ob es den Eintrag gibt.`,
    suspected_duplicate: (story) =>
      story.allBooked
        ? `${story.name} ist womöglich doppelt gebucht. Bitte vergleichen Sie die Belege: Ist es derselbe, muss eine Buchung storniert oder das Geld zurückgefordert werden.`
        : `${story.name} ähnelt einem vorhandenen Eintrag und wurde angehalten. Bitte vergleichen Sie, ob es derselbe Beleg ist.`,
    executed_twice: (story) =>
      `${story.name} wurde vermutlich zweimal oder entgegen einer Entscheidung ausgeführt. Bitte prüfen Sie im ${target(story)}, welcher Eintrag zu viel ist.`,
    content_conflict: (story) =>
      `${story.name} ist erneut eingegangen, aber mit anderem Inhalt. Bitte prüfen Sie am Original, welche Fassung stimmt.`,
    target_conflict: (story) =>
      `${story.name} passt nicht zu dem, was im ${target(story)} steht oder dort von Hand geändert wurde. Bitte prüfen Sie, was gelten soll.`,
    retries_exhausted: (story) =>
      `${story.name} ließ sich ${story.attempts > 1 ? `in ${story.attempts} Versuchen ` : ""}nicht übertragen. Bitte prüfen Sie, ob das ${target(story)} wieder erreichbar ist.`,
    rejected: (story) =>
      `Das ${target(story)} hat ${story.name} abgelehnt. Bitte lesen Sie die Meldung unter „Versuche“ und beheben Sie die Ursache, oder erledigen Sie es von Hand.`,
    not_resumed: (story) =>
      `${story.name} durfte ausgeführt werden, doch der Ablauf hat sich nicht mehr gemeldet. Bitte klären Sie, ob er noch läuft, und entscheiden Sie neu.`,
    period_locked: (story) =>
      `Das Belegdatum von ${story.name} liegt in einer gesperrten Periode. Bitte klären Sie, in welche Periode der Beleg gehört.`,
    unknown_party: (story) =>
      `Der Geschäftspartner von ${story.name} ist nicht bekannt. Bitte prüfen Sie ihn und legen Sie ihn im ${target(story)} an, bevor Sie freigeben.`,
    missing_field: (story) =>
      `Bei ${story.name} fehlt eine Pflichtangabe. Bitte sehen Sie im Original nach und erledigen Sie den Beleg von Hand oder lassen Sie ihn korrigiert neu senden.`,
    approval_required: (story) =>
      `${story.name} wird erst nach einer Freigabe ausgeführt. Bitte prüfen Sie Partner und Betrag.`,
    late_trigger: (story) =>
      `Zu ${story.name} kam noch eine Änderung, obwohl der Vorgang abgeschlossen ist. Bitte prüfen Sie, ob Geld nachzubuchen oder zu erstatten ist.`,
  } satisfies Record<Reason, (story: Story) => string>,
  /** Where the target seems to hold the record already. */
  existing: {
    inExport: (story: Story, id: string | null) =>
      `${story.name} steht laut Export schon im ${target(story)}${id ? `, unter der Nr. ${id}` : ""}. Bitte vergleichen Sie die Belege: Ist es derselbe, bestätigen Sie den vorhandenen Eintrag. Nur wenn es ein anderer ist, wählen Sie „Keine Dublette“.`,
    inTarget: (story: Story, id: string | null) =>
      `${story.name} steht schon im ${target(story)}${id ? `, unter der Nr. ${id}` : ""}, obwohl der Ablauf es nicht ausgeführt hat. Bitte bestätigen Sie den Eintrag, wenn er stimmt.`,
    similar: (story: Story) =>
      `Die Abfrage hat im ${target(story)} etwas gefunden, das ${story.name} sein könnte. Bitte vergleichen Sie, bevor Sie freigeben: Sonst ist der Beleg womöglich doppelt gebucht.`,
  },
  decide: {
    label: "Entscheiden",
    doneByHand: "Von Hand erledigt",
    confirmDuplicate: "Dublette: Vorhandenen Eintrag bestätigen",
    approveUpdate: "Überschreiben freigeben",
    approveFirstRun: "Ausführung freigeben",
    duplicateBooked: "Dublette: Storno oder Rückforderung vormerken",
    corrected: "Korrigiert",
    copy: "Nur eine Kopie, einmal gebucht",
    copyEffect: "Die angekreuzten Belege gelten als Kopien. Es ist nichts zu stornieren.",
    copyReference: "Kopie",
    copyReasons: ["Mehrfach eingegangen, nur einmal gebucht"],
    offsetBefore: (records: string, how: string) =>
      `Schon korrigiert: ${records} (${how}). Kreuzen Sie nichts an, was danach ganz fehlen würde.`,
    alreadyCorrected: "Bereits korrigiert",
    effect: {
      confirm: (story: Story, id: string) =>
        `${id ? `Der Eintrag ${id}` : "Der genannte Eintrag"} gilt als Ergebnis. Der Ablauf führt ${story.name} nicht mehr aus.`,
      execute: (story: Story) =>
        `Der Ablauf darf ${story.name} genau einmal ${story.attempts > 0 ? "erneut " : ""}ausführen. Dabei entsteht im ${target(story)} ein neuer Eintrag.`,
      update: (story: Story, id: string | null) =>
        `Der Ablauf darf den vorhandenen Eintrag${id ? ` ${id}` : ""} genau einmal mit dem Inhalt von ${story.name} überschreiben. Es entsteht kein zweiter.`,
      expires: (hours: number) => `Ungenutzt verfällt die Freigabe nach ${hours} Stunden.`,
      allStand: "Alle Einträge bleiben bestehen.",
      compensate: (story: Story) =>
        `Klärliste ändert nichts im ${target(story)}: Die Gegenaktion führen Sie dort selbst aus. Der Fall wartet, bis Sie sie hier als ausgeführt vermerken.`,
      corrected: (story: Story) =>
        `Die Korrektur wird als erledigt festgehalten. Im ${target(story)} ändert sich dadurch nichts.`,
      changes: (changes: string) => `Geändert wird: ${changes}.`,
      keepsEarlier: (changes: string) => `Diese Änderung überträgt er nicht: ${changes}.`,
      neverRuns: (story: Story) => `Der Ablauf führt ${story.name} nicht mehr aus.`,
      discard: (story: Story) =>
        `${story.name} wird mit diesem Inhalt nie ausgeführt. Was im ${target(story)} schon steht, bleibt.`,
    },
    targetId: "Nr. des Eintrags im Zielsystem",
    offsetId: "Nr. des Eintrags, der zu korrigieren ist",
    known: "Bekannt:",
    offset: "Welche Einträge sind zu viel? Die übrigen bleiben bestehen.",
    action: "Gegenaktion",
    reference: "Belegnummer der Gegenaktion",
    checked: (story: Story) =>
      `Ich habe im ${target(story)} nachgesehen: ${story.name} ist dort nicht vorhanden.`,
    reason: "Begründung",
    checkedNoOther: (story: Story) =>
      `Ich habe im ${target(story)} nachgesehen: Es gibt nur diesen einen Eintrag. Ein zweiter müsste storniert werden.`,
    belongsTo: (id: string, other: string) =>
      `${id} ist schon als Eintrag von ${other} bekannt. Ist die Nummer richtig?`,
    overwriteReasons: [
      "Der vorhandene Eintrag ist falsch",
      "Der vorhandene Eintrag ist unvollständig",
    ],
    keepReasons: ["Die bisherige Fassung stimmt", "Im Zielsystem von Hand geändert"],
    commonReasons: "Häufige Begründungen",
    reasons: {
      confirm_existing: [
        "Im Zielsystem gefunden, Angaben stimmen",
        "Von Hand gebucht",
        "Derselbe Beleg, doppelt eingegangen",
      ],
      approve_retry: [
        "Im Zielsystem nicht gefunden",
        "Ursache ist behoben",
        "Beleg geprüft und in Ordnung",
      ],
      compensate: ["Doppelt gebucht", "Doppelt bezahlt", "Falsch gebucht"],
      not_duplicate: [
        "Zwei verschiedene Lieferungen",
        "Wiederkehrende Rechnung",
        "Mit dem Lieferanten geklärt",
      ],
      accept_change: [
        "Korrigierte Rechnung liegt vor",
        "Am Original geprüft",
        "Erste Erfassung war falsch",
      ],
      discard: ["Versehentlich gesendet", "Bisherige Fassung stimmt", "Nur ein Test"],
    } satisfies Record<Choice, string[]>,
    missing: {
      checked: "Bitte sehen Sie erst im Zielsystem nach und bestätigen Sie das.",
      targetId: "Bitte geben Sie die Nummer des Eintrags an.",
      offset: "Bitte wählen Sie, was zu viel ist. Mindestens ein Eintrag muss bleiben.",
      reference: "Bitte geben Sie die Nummer an.",
      reason: "Bitte geben Sie eine Begründung an.",
    },
    changed: "Der Fall hat sich geändert, seit Sie das Formular geöffnet haben:",
    refused: "Nicht gespeichert.",
    acknowledge: "Neuen Stand gesehen",
    overtaken: "Diese Entscheidung ist nicht mehr möglich. Ihr Text ist noch da.",
    keepAsComment: "Text als Kommentar speichern",
    saved: (number: string, what: string) => `${number} gespeichert: „${what}“`,
    attemptRunning: "Ein Versuch läuft noch. Eine Freigabe ist erst danach möglich.",
  },
  followUp: {
    validUntil: (when: string) => `Die Freigabe gilt bis ${when}.`,
    resolvedItself:
      "Neue Erkenntnisse haben den Fall ohne Entscheidung erledigt. Der Verlauf zeigt, welche.",
    complete: "Als ausgeführt vermerken",
    completeCompensation:
      "Sie halten fest, dass die Gegenaktion im Zielsystem ausgeführt ist. Der Fall ist damit erledigt.",
    completeApproval:
      "Sie halten fest, dass der Eintrag im Zielsystem steht. Der Fall ist damit erledigt, und der Ablauf erhält keine Freigabe mehr.",
    completeForTwo:
      "Sie halten fest, dass die Entscheidung im Zielsystem ausgeführt ist. Der Fall ist erledigt, sobald eine zweite Person das bestätigt.",
    withdraw: "Freigabe zurücknehmen",
    withdrawEffect: "Der Ablauf darf nichts ausführen, und der Fall ist wieder offen.",
    reopen: "Wieder öffnen",
    reopenEffect:
      "Die bisherige Entscheidung bleibt im Protokoll, gilt aber nicht mehr. Der Fall ist wieder offen.",
  },
  assign: {
    action: "Zuweisen",
    title: (count: number) => (count === 1 ? "Klärfall zuweisen" : `${count} Klärfälle zuweisen`),
    search: "Name suchen",
    me: (name: string) => `Mir (${name})`,
    nobody: "Niemandem",
    assignee: "Zuständig",
    done: "Zuständigkeit geändert",
  },
  log: {
    period: "Zeitraum",
    periods: {
      all: "Gesamter Zeitraum",
      today: "Heute",
      thisMonth: "Dieser Monat",
      lastMonth: "Letzter Monat",
      thisQuarter: "Dieses Quartal",
      lastQuarter: "Letztes Quartal",
      thisYear: "Dieses Jahr",
      lastYear: "Letztes Jahr",
      custom: "Von … bis …",
    },
    from: "Von",
    to: "Bis",
    datePattern: "TT.MM.JJJJ",
    badDate: "Bitte geben Sie das Datum als TT.MM.JJJJ ein; „Von“ darf nicht nach „Bis“ liegen.",
    number: "Nr.",
    time: "Zeitpunkt",
    type: "Ereignis",
    allTypes: "Alle Ereignisse",
    actor: "Wer",
    allActors: "Alle Konten",
    subject: "Betrifft",
    details: "Einzelheiten",
    auth: "Erkannt über",
    onlyCase: (number: string) => `Nur ${number}`,
    count: (count: string, one: boolean) => (one ? "1 Eintrag" : `${count} Einträge`),
    rows: (count: string, one: boolean) => (one ? "1 Zeile" : `${count} Zeilen`),
    empty: "Kein Eintrag passt zu diesen Filtern.",
    entry: (seq: number) => `Protokolleintrag ${seq}`,
    openCase: (number: string) => `${number} öffnen`,
    verify: "Protokoll prüfen",
    verifying: "Das Protokoll wird geprüft …",
    verified: (count: string) =>
      `Alle ${count} Einträge passen zu ihren Prüfsummen, und die Klärfälle stimmen mit ihnen überein.`,
    notVerified: "Die Daten bestehen die Prüfung nicht:",
    root: "Prüfsumme des gesamten Protokolls",
  },
  export: {
    action: "Exportieren",
    what: "Inhalt",
    hints: {
      csv: "Eine Zeile je Entscheidung, mit Beleg, Begründung und Ergebnis.",
      xlsx: "Eine Zeile je Entscheidung, mit Filtern und rechenbaren Beträgen.",
      bundle: "Ein Ordner mit Protokoll, Inhalten und Signatur, ohne diesen Rechner nachprüfbar.",
      gobd: "Ein Ordner mit index.xml und Tabellen für die Betriebsprüfung.",
      pdf: "Ein Klärfall mit Sachverhalt, Entscheidungen und Verlauf.",
      worklist: "Eine Zeile je Eintrag, der noch zu stornieren ist.",
      jsonl: "Jeder Eintrag Byte für Byte, zur technischen Prüfung.",
    },
    excel: "Öffnen mit",
    excels: { de: "Deutsches Excel (Semikolon, 1190,00)", en: "Englisches Excel (Komma, 1190.00)" },
    everything: "Exportiert wird der gesamte Bestand.",
    filtered: (filters: string) => `Exportiert wird nur: ${filters}.`,
    save: "Speichern unter …",
    running: "Export läuft",
    saved: (path: string) => `Gespeichert in ${path}`,
    done: (rows: string) => `${rows} gespeichert in`,
  },
  connect: {
    lead: "Ein Ablauf (n8n, ein Skript) meldet seine Klärfälle an Klärliste und holt sich die Entscheidung ab. Das geht, solange dieses Fenster offen ist, und nur von diesem Rechner aus.",
    listening: (url: string) => `Klärliste antwortet unter ${url}`,
    stopped: "Der Empfang ist aus. Abläufe erhalten nur Antwort, wenn „klaerliste serve“ läuft.",
    serverRuns: "„klaerliste serve“ läuft mit diesen Daten: nur den Zugang erstellen",
    start: "Empfang starten",
    stop: "Empfang beenden",
    onServer: (url: string) =>
      `Abläufe erreichen den Team-Server unter ${url}. Jeder braucht einen eigenen Zugang.`,
    name: "Name des Ablaufs",
    realDataOnly:
      "Abläufe melden ihre Fälle in Ihre echten Daten. Verlassen Sie dafür bitte die Beispiele.",
    defaultName: "Rechnungseingang",
    port: "Port",
    create: "Zugang erstellen",
    ready: (name: string) => `„${name}“ kann jetzt Klärfälle melden`,
    token: "Zugangsschlüssel",
    once: "Der Zugangsschlüssel wird nur jetzt angezeigt. Bitte hinterlegen Sie ihn in Ihrem Ablauf.",
    request: "Anfrage",
    shell: "Befehlszeile",
    steps: {
      open: "1. Einen Testfall melden. Er erscheint sofort unter „Offen“ und bleibt im Protokoll.",
      begin:
        "2. Vor dem Ausführen fragen. Nach einer Freigabe lautet die Antwort genau einmal „execute“.",
      report:
        "3. Das Ergebnis melden, mit der attempt_id aus dieser Antwort. Ohne Meldung gilt der Ausgang nach fünf Minuten als unklar.",
    },
    reference: (url: string) => `Alle Befehle beschreibt ${url}/openapi.json`,
    tokens: "Zugänge",
    noTokens: "Noch gibt es keinen Zugang.",
    account: "Name",
    role: "Rolle",
    created: "Erstellt",
    status: "Status",
    revoked: (when: string) => `Gesperrt am ${when}`,
    revoke: "Sperren",
    revokeTitle: (name: string) => `Zugang von „${name}“ sperren?`,
    revokeEffect:
      "Wer diesen Zugangsschlüssel verwendet, wird ab sofort abgewiesen. Das lässt sich nicht rückgängig machen.",
  },
  settings: {
    language: "Sprache",
    system: "Wie das System",
    theme: "Darstellung",
    light: "Hell",
    dark: "Dunkel",
    zoom: "Größe",
    singleKeys: "Kürzel mit einzelnen Tasten verwenden",
    folder: "Datenordner",
  },
  commands: {
    search: "Befehl suchen",
    none: "Nichts gefunden.",
    goTo: (place: string) => `Gehe zu: ${place}`,
  },
  keys: {
    move: "Nächster und voriger Fall",
    decide: "Entscheidung wählen",
    reason: "Häufige Begründung einsetzen",
    submit: "Formular abschicken",
    leave: "Formular oder Suche verlassen",
    assign: "Zuweisen",
    mark: "Fall markieren",
    comment: "Kommentieren",
    search: "Suchen",
    commands: "Alle Befehle",
    zoom: "Größer, kleiner, normal",
    help: "Diese Übersicht",
  },
};

export type Catalogue = typeof de;
