// What the view of bills shows: a search, one bill, or one supplier.

import { app } from "./app.svelte";

class Bills {
  search = $state("");
  /** Each is the id of any of its records. A bill is shown before its supplier. */
  billId = $state<string | null>(null);
  supplierId = $state<string | null>(null);

  show(shown: { billId?: string; supplierId?: string }): void {
    this.billId = shown.billId ?? null;
    this.supplierId = shown.supplierId ?? (app.place === "bills" ? this.supplierId : null);
    app.go("bills");
  }

  back(): void {
    if (this.billId) this.billId = null;
    else this.supplierId = null;
  }

  forget(): void {
    this.search = "";
    this.billId = this.supplierId = null;
  }
}

export const bills = new Bills();
