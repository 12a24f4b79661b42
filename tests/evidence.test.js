// What an auditor takes away, read by programs that are not Klärliste.

import { parse } from "csv-parse/sync";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { PASSWORD } from "./support/browser.js";
import { listener } from "./support/outside.js";
import { client, escalation, Folder, invoice, run, scratch } from "./support/program.js";

const NASTY = { party: 'Şahin & <Söhne>; "Ł"', reference: "004711", amount: "-12.50" };
const REASON = "=1+1\nzweite Zeile";

/** Two tenants, a second approval, a booked retry and a currency with three decimals. */
async function worked() {
  const folder = new Folder();
  const lead = await folder.token("Lea", "lead");
  const { url } = await folder.serve();
  await folder.call("rules.set", { four_eyes_decisions: ["approve_retry"] });
  for (const [request, decision] of [
    [escalation("RE-1", NASTY), "approve_retry"],
    [escalation("RE-2"), "discard"],
    [
      {
        ...escalation("RE-3", { party: "Fremd AG", amount: "1.125", currency: "KWD" }),
        tenant: "Zweig",
      },
      "discard",
    ],
  ]) {
    const { case_id } = await folder.call("case.open", request);
    await folder.call("case.decide", { case_id, version: 1, decision, reason: REASON });
  }
  await client(url, lead)("case.approve", { case_id: "KL-1", version: 2 });
  const { attempt_id } = await folder.call("operation.begin", invoice("RE-1", NASTY));
  await folder.call("operation.report", { attempt_id, outcome: "succeeded", target_id: "ER-1" });
  return folder;
}

async function exported(folder, format, ...flags) {
  const out = join(scratch(), `export.${format}`);
  expect(await folder.run("export", "--format", format, "--out", out, ...flags)).toMatch(
    /wrote \d+ rows/,
  );
  return out;
}

test("Go's sumdb accepts a bundle and an extract, after an erasure too, and no altered one", async () => {
  const [folder, oracle, earlier] = [
    await worked(),
    join(scratch(), "verify"),
    join(scratch(), "kept"),
  ];
  const env = {
    ...process.env,
    GO111MODULE: "off",
    GOPATH: "/usr/share/gocode",
    GOCACHE: scratch(),
  };
  const source = join(import.meta.dirname, "oracle/verify.go");
  expect(await run("go", ["build", "-o", oracle, source], { env })).toMatchObject({
    status: 0,
    stderr: "",
  });
  writeFileSync(earlier, `${await folder.run("checkpoint")}\n`);
  const [, preview] = (await folder.run("erase", "Nordlicht")).match(/--confirm (\w+)/);
  await folder.run(
    "erase",
    "Nordlicht",
    "--confirm",
    preview,
    "--reason",
    "Az. 7",
    "--despite-retention",
  );

  const laptop = new Folder();
  for (const flags of [[], ["--tenant", "default"], ["--case", "KL-2"], ["--from", "2020-01-01"]]) {
    const bundle = await exported(folder, "bundle", ...flags);
    expect(await run(oracle, [bundle, earlier])).toMatchObject({ status: 0, stderr: "" });
    const said = await laptop.run("verify", bundle, "--checkpoint", earlier);
    expect(
      [/logged erasures/, /Extends the earlier/, /an extract/].map((it) => it.test(said)),
    ).toEqual([true, true, flags.length > 0]);
    const events = join(bundle, "events.jsonl");
    writeFileSync(events, readFileSync(events, "utf8").replace('"discard"', '"compensate"'));
    expect([
      (await run(oracle, [bundle])).status,
      (await laptop.attempt(["verify", bundle])).status,
    ]).toEqual([1, 1]);
  }
  expect(existsSync(laptop.path), "verifying a bundle needs no data folder").toBe(false);
});

test("a checkpoint reaches the webhook, signed per Standard Webhooks", async () => {
  const [folder, receiver] = [new Folder(), await listener()];
  const { anchor_secret } = await folder.call("upkeep.set", { anchor_url: receiver.url });
  const [{ body, headers }] = receiver.requests;
  const kept = join(scratch(), "kept");
  writeFileSync(kept, new Webhook(anchor_secret).verify(body, headers).data.checkpoint);
  expect(await folder.run("verify", "--checkpoint", kept)).toContain("Extends the earlier");
});

const READ_INDEX = `
import json, sys, xml.etree.ElementTree as tree
def column(it):
    return dict(name=it.findtext("Name"), isKey=it.tag == "VariablePrimaryKey", kind=it[2].tag,
                decimals=int(it.findtext("Numeric/Accuracy", "0")), mask=it.findtext("Map/From"))
print(json.dumps([dict(
    name=table.findtext("Name"), url=table.findtext("URL"), about=table.findtext("Description"),
    columns=[column(it) for it in table.find("VariableLength") if it.tag.startswith("Variable")],
    keys=[[it.findtext("Name"), it.findtext("References")] for it in table.iter("ForeignKey")],
) for table in tree.parse(sys.argv[1]).iter("Table")]))`;

function patternOf({ kind, decimals, mask }) {
  if (kind === "Date") return /^(\d\d\.\d\d\.\d{4})?$/;
  if (kind === "Numeric") return new RegExp(`^(-?\\d+(,\\d{0,${decimals}})?)?$`);
  return mask ? /^(\d\d:\d\d:\d\d)?$/ : /^(?![=+@-])[^\r\n]*$/;
}

test.each([[[]], [["--tenant", "default"]], [["--person", "Lea"]], [["--decision", "discard"]]])(
  "index.xml describes its tables column for column, and every key resolves, with %j",
  async (flags) => {
    const out = await exported(await worked(), "gobd", ...flags);
    const tables = JSON.parse(
      (await run("python3", ["-c", READ_INDEX, join(out, "index.xml")])).stdout,
    );
    const rowsOf = (name) =>
      parse(readFileSync(join(out, tables.find((it) => it.name === name).url)), {
        delimiter: ";",
        record_delimiter: "\r\n",
        columns: true,
      });
    const keysOf = (name) => rowsOf(name).map((row) => Object.values(row)[0]);
    expect(tables).toHaveLength(7);
    for (const { name, url, about, columns, keys } of tables) {
      const [heading] = parse(readFileSync(join(out, url)), { delimiter: ";" });
      expect(heading).toEqual(columns.map((it) => it.name));
      expect(about).toContain(`Datensätze: ${new Set(keysOf(name)).size}.`);
      for (const row of rowsOf(name)) {
        columns.forEach((column) =>
          expect(row[column.name], column.name).toMatch(patternOf(column)),
        );
        keys.forEach(([own, other]) => expect(["", ...keysOf(other)], own).toContain(row[own]));
      }
    }
    expect(rowsOf("Entscheidungen")[0].Begruendung).toBe("'=1+1 zweite Zeile");
    const parties = rowsOf("Vorgaenge").map((it) => it.Partner);
    expect([parties.includes(NASTY.party), parties.includes("Fremd AG")]).toEqual([
      !flags.includes("discard"),
      !flags.includes("default") && !flags.includes("Lea"),
    ]);
  },
);

// The DTD is its publisher's to hand out, so this runs where GDPDU_DTD names a copy.
test.runIf(process.env.GDPDU_DTD)(
  "index.xml is valid under the DTD, which is copied in unchanged",
  async () => {
    const [dtd, lenient] = [
      readFileSync(process.env.GDPDU_DTD, "latin1"),
      join(scratch(), "copy.dtd"),
    ];
    const out = await exported(await worked(), "gobd", "--dtd", process.env.GDPDU_DTD);
    const index = join(out, "index.xml");
    expect(
      readFileSync(join(out, readFileSync(index, "utf8").match(/SYSTEM "(.+)"/)[1]), "latin1"),
    ).toBe(dtd);
    // The official rule for Media is not deterministic, and xmllint would skip it.
    writeFileSync(
      lenient,
      dtd.replace(/<!ELEMENT Media [^>]+>/, "<!ELEMENT Media (Name, Table+)>"),
      "latin1",
    );
    expect(
      await run("xmllint", ["--nonet", "--noout", "--dtdvalid", lenient, index]),
    ).toMatchObject({ status: 0, stderr: "" });
  },
);

test("LibreOffice reads the workbook's types, sums, frozen header and filters", async () => {
  const [out, work] = [await exported(await worked(), "xlsx", "--tenant", "default"), scratch()];
  const profile = `-env:UserInstallation=${pathToFileURL(join(work, "profile"))}`;
  await run("soffice", [profile, "--headless", "--convert-to", "fods", "--outdir", work, out]);
  const sheet = readFileSync(join(work, "export.fods"), "utf8");
  const amounts = [...sheet.matchAll(/value-type="float" office:value="([^"]+)"/g)].map(([, it]) =>
    Number(it),
  );
  expect([amounts.length, amounts[0] + amounts[1]]).toEqual([2, 1177.5]);
  expect(sheet).toMatch(/value-type="date" office:date-value="2026-11-02"/);
  expect(sheet).toMatch(/value-type="date" office:date-value="[\d-]+T[\d:.]+"/);
  expect(sheet).toMatch(/value-type="string"[^>]*>\s*<text:p>004711</);
  expect(sheet).toMatch(/value-type="string"[^>]*>\s*<text:p>=1\+1</);
  expect(sheet).not.toContain("table:formula");
  expect(sheet).toMatch(
    /target-range-address="Entscheidungen.A1:Entscheidungen.AE3" table:display-filter-buttons="true"/,
  );
  const unpack =
    "import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read('xl/worksheets/sheet1.xml'))";
  expect((await run("python3", ["-c", unpack, out])).stdout).toMatch(
    /<pane ySplit="1"[^>]*state="frozen"/,
  );
});

test("the case file says what was seen, who decided and approved, and the checkpoint", async () => {
  const folder = await worked();
  await folder.call("case.comment", { case_id: "KL-1", text: `語 ${"lang ".repeat(1500)}Ende` });
  const out = await exported(folder, "pdf", "--case", "KL-1");
  const text = (await run("pdftotext", ["-layout", out, "-"])).stdout.replace(/\s+/g, " ");
  for (const expected of [
    "Fallakte KL-1",
    `${NASTY.party} · 004711 · 02.11.2026 · -12,50 EUR`,
    "1. Entscheidung: Wiederholung freigeben",
    "Begründung =1+1 zweite Zeile",
    "Zweitfreigabe Lea, ",
    "Stand im System unbekannt",
    "Stand im System heute vorhanden · ER-1",
    "‹U+8A9E› lang",
    "lang Ende",
    "Seite 3 von",
    "— klaerliste/",
  ]) {
    expect(text).toContain(expected);
  }
});

test("a member of a team gets a folder from the server, and it verifies", async () => {
  const [server, own] = [await worked(), new Folder()];
  await server.serve(["--tls"]);
  await own.attempt(["team", "join", await server.invite("Ada", "auditor:Zweig")], {
    input: `${PASSWORD}\n`,
  });
  const bundle = await exported(own, "bundle");
  expect(await own.run("verify", bundle)).toContain("This is an extract");
  expect(readFileSync(join(bundle, "contents.jsonl"), "utf8")).not.toContain("Nordlicht");
  expect((await own.attempt(["export", "--format", "gobd", "--out", bundle])).stderr).toContain(
    "exists already",
  );
});
