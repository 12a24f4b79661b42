// The file that is on its way to being checked as a payment run.

import { call } from "../api/call";
import type { CheckPayments, ImportOptions, PaymentsPreview } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { FileTask } from "../import/file-task.svelte";
import { runs } from "../state/runs.svelte";

class Proposal extends FileTask<PaymentsPreview> {
  protected readonly list = "run";
  /** The run whose file is still at hand, so that it can be checked again. */
  checkedId = $state<string | null>(null);
  #request: CheckPayments = {};

  /** The file stays on its list until she takes another. */
  protected override async finish(): Promise<void> {
    [this.files, this.mappings, this.preview] = [[], [], null];
    this.reset();
  }

  override async remove(index: number | null): Promise<void> {
    this.checkedId = null;
    await super.remove(index);
  }

  async checkAgain(): Promise<void> {
    const run = await call("desktop.check_payments", this.#request);
    [this.checkedId, runs.shownId, runs.warnings] = [run.run_id, run.run_id, run.warnings];
  }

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
    this.#request = $state.snapshot(request);
    await this.checkAgain();
    return { files: [] };
  }
}

export const proposal = new Proposal();
