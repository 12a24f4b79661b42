// Small files that unfold into huge ones, and a server that has little memory for them.

import { readdirSync, readFileSync } from "node:fs";
import { crc32, deflateRawSync, deflateSync } from "node:zlib";
import { expect } from "vitest";
import { Folder, run } from "./program.js";

export const MIB = 1024 * 1024;

/** Little-endian fields, each as its size in bytes and its value. */
const fields = (...pairs) =>
  Buffer.concat(
    pairs.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );

function zip(parts) {
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(parts)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(text)];
    const packed = deflateRawSync(plain);
    const sizes = fields([4, crc32(plain)], [4, packed.length], [4, plain.length]);
    const head = [fields([4, 20], [2, 8], [4, 0]), sizes, fields([4, name.length])];
    const place = fields([6, 0], [4, 0], [4, entries.length]);
    directory = Buffer.concat([directory, Buffer.from("PK\x01\x02\x14\0"), ...head, place, name]);
    entries = Buffer.concat([entries, Buffer.from("PK\x03\x04"), ...head, name, packed]);
  }
  const count = [2, Object.keys(parts).length];
  const end = fields([4, 0], count, count, [4, directory.length], [4, entries.length], [2, 0]);
  return Buffer.concat([entries, directory, Buffer.from("PK\x05\x06"), end]);
}

export const odsCell = (text, times = 1) =>
  `<table:table-cell table:number-columns-repeated="${times}" office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;

export const odsRow = (cells, times = 1) =>
  `<table:table-row table:number-rows-repeated="${times}">${cells.join("")}</table:table-row>`;

export function ods(rows) {
  const header = odsRow([odsCell("Datum"), odsCell("Betrag")]);
  return zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": `<office:spreadsheet><table:table table:name="A">${header}${rows.join("")}</table:table></office:spreadsheet>`,
  });
}

/** So many bookings, which share this text in their last column. */
export function xlsx(rows, text) {
  const texts = ["Datum", "Betrag", "Rechnungsnummer", "Anlage", "02.03.2026", text];
  const cell = (index) => `<c t="s"><v>${index}</v></c>`;
  const booking = (_, index) =>
    `<row>${cell(4)}${`<c><v>${index + 1}</v></c>`.repeat(2)}${cell(5)}</row>`;
  const bookings = Array.from({ length: rows }, booking).join("");
  const relation = (type, target) =>
    `<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  return zip({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook><sheets><sheet name="A" sheetId="1" r:id="r"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/a.xml"),
    "xl/sharedStrings.xml": `<sst>${texts.map((it) => `<si><t>${it}</t></si>`).join("")}</sst>`,
    "xl/worksheets/a.xml": `<worksheet><sheetData><row>${[0, 1, 2, 3].map(cell).join("")}</row>${bookings}</sheetData></worksheet>`,
  });
}

/** A PDF whose one object stream holds this object. */
export function pdf(object) {
  const packed = deflateSync(`2 0 ${object}`).toString("latin1");
  const body = `%PDF-1.5\n1 0 obj\n<</Type/ObjStm/N 1/First 4/Filter/FlateDecode/Length ${packed.length}>>\nstream\n${packed}\nendstream\nendobj\n`;
  const table = "xref\n0 2\n0000000000 65535 f \n0000000009 00000 n \n";
  const end = `trailer\n<</Size 3/Root 2 0 R>>\nstartxref\n${body.length}\n%%EOF`;
  return Buffer.from(body + table + end, "latin1");
}

export function childrenOf(pid) {
  const parentOf = (name) => {
    try {
      return readFileSync(`/proc/${name}/status`, "utf8").match(/PPid:\s*(\d+)/)[1];
    } catch {
      return null;
    }
  };
  return readdirSync("/proc").filter((name) => parentOf(name) === String(pid));
}

/** A server with 4 GiB of address space, and a reviewer's means of sending it files. */
export async function cappedServer() {
  const folder = new Folder();
  const token = await folder.token("anna", "reviewer");
  const server = await folder.serve();
  const capped = await run("prlimit", [`--pid=${server.pid}`, `--as=${4096 * MIB}`]);
  expect(capped.status).toBe(0);
  const send = async (name, request, files) => {
    const body = new FormData();
    body.append("request", JSON.stringify(request));
    for (const file of files) body.append("file", file instanceof Blob ? file : new Blob([file]));
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${server.url}/v1/${name}`, { method: "POST", headers, body });
    return { http: response.status, ...(await response.json()) };
  };
  const peakBytes = () =>
    readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] * 1024;
  return { ...server, folder, token, send, peakBytes };
}
