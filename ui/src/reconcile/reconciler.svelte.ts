import { call } from "../api/call";
import type { ImportOptions, Reconciliation } from "../api/generated";
import { readDate } from "../i18n/typed";
import { FileTask } from "../import/file-task.svelte";

class Reconciler extends FileTask<Reconciliation> {
  protected readonly list = "reconcile";
  target = $state("");
  kind = $state("");
  from = $state("");
  through = $state("");
  ignoreUnknown = $state(false);

  /** With nothing to compare, the target's name or the tenant is most likely wrong. */
  override get canRun(): boolean {
    return super.canRun && Boolean(this.preview?.operations);
  }

  override turnTo(tenant: string): void {
    this.target = this.kind = "";
    super.turnTo(tenant);
  }

  protected override reset(): void {
    super.reset();
    this.from = this.through = "";
  }

  protected async send(reading: ImportOptions): Promise<Reconciliation | null> {
    const [from, through] = [this.from, this.through].map((day) =>
      day.trim() ? readDate(day.trim()) : undefined,
    );
    const target = this.target.trim();
    if (!target || from === null || through === null) return null;
    const kind = this.kind.trim() || undefined;
    return call("desktop.reconcile", {
      reading,
      target,
      kind,
      from,
      through,
      ignore_unknown: this.ignoreUnknown,
    });
  }
}

export const reconciler = new Reconciler();
