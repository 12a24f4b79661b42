// The file that is on its way to being checked as a payment run.

import { call } from "../api/call";
import type { ImportOptions, PaymentsPreview } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { FileTask } from "../import/file-task.svelte";
import { runs } from "../state/runs.svelte";

class Proposal extends FileTask<PaymentsPreview> {
  protected readonly list = "run";

  /** One file at a time. */
  override async choose(): Promise<void> {
    await this.remove(null);
    await super.choose();
  }

  override async takeDropped(): Promise<void> {
    await this.remove(null);
    await super.takeDropped();
  }

  override take(files: string[]): void {
    runs.show(null);
    super.take(files);
  }

  /** A SEPA file leaves nothing to ask, but she should see how a table's columns were understood. */
  override async refresh(): Promise<void> {
    await super.refresh();
    if (this.preview?.files[0]?.format === "payment_run") await this.run();
  }

  protected async send({
    tenant,
    currency,
    mappings,
    dry_run,
  }: ImportOptions): Promise<PaymentsPreview> {
    const request = { tenant, currency, mapping: mappings?.[0], language: locale.language };
    if (dry_run) return call("desktop.preview_payments", request);
    const run = await call("desktop.check_payments", request);
    [runs.shownId, runs.warnings] = [run.run_id, run.warnings];
    return { files: [] };
  }
}

export const proposal = new Proposal();
