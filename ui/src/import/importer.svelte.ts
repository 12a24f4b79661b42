import { call } from "../api/call";
import type { ImportOptions, ImportReport, Sensitivity } from "../api/generated";
import { FileTask } from "./file-task.svelte";

class Importer extends FileTask<ImportReport> {
  protected readonly list = "import";
  sensitivity = $state<Sensitivity | null>(null);
  leastAmount = $state(0);

  get changesAnything(): boolean {
    return (
      this.preview?.files.some((file) => file.new + file.corrected > 0 || file.is_kept) ?? false
    );
  }

  override get canRun(): boolean {
    return super.canRun && (this.changesAnything || this.isRemapped);
  }

  /** That is worth remembering even where no row is new. */
  get isRemapped(): boolean {
    return this.mappings.some(
      ({ columns, dates, decimal, sheet }) =>
        Object.keys(columns ?? {}).length > 0 || Boolean(dates ?? decimal ?? sheet),
    );
  }

  override turnTo(tenant: string): void {
    this.sensitivity = null;
    super.turnTo(tenant);
  }

  protected override reset(): void {
    super.reset();
    [this.sensitivity, this.leastAmount] = [null, 0];
  }

  protected send(reading: ImportOptions): Promise<ImportReport> {
    const sensitivity = this.sensitivity ?? undefined;
    return call("desktop.import", { ...reading, sensitivity, least_amount: this.leastAmount });
  }
}

export const importer = new Importer();
