import { call } from "../api/call";
import type { Export, Exported } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { app } from "./app.svelte";

export function describeExported({ rows, path }: Exported): string {
  const { text, format } = locale;
  return `${text.export.done(text.log.rows(format.count(rows), rows === 1))} ${path}`;
}

/** For an export that has nothing to ask but where it goes. */
export async function saveExport(request: Omit<Export, "language">): Promise<void> {
  const done = await call("desktop.export", { export: { ...request, language: locale.language } });
  if (done)
    app.say(
      ["pdf", "report"].includes(request.format)
        ? locale.text.export.saved(done.path)
        : describeExported(done),
    );
}
