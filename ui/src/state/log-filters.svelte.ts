// What the log view is narrowed to. An export takes the same.

import type { Choice, EventType, Exception, LogFilter } from "../api/generated";
import { locale } from "../i18n/locale.svelte";
import { app } from "./app.svelte";
import { daysOf, namedPeriod, typedPeriod, type PeriodName } from "./periods";

export class LogFilters {
  period = $state<PeriodName>("all");
  first = $state("");
  last = $state("");
  tenant = $state("");
  actor = $state("");
  type = $state<EventType | "">("");
  decision = $state<Choice | "">("");
  exception = $state<Exception | "">("");
  /** It narrows only the list. An export's filter goes into the log, where no name may stand. */
  search = $state("");

  /** Null while the typed dates make no period. */
  get filter(): LogFilter | null {
    const period =
      this.period === "custom"
        ? typedPeriod(this.first, this.last)
        : namedPeriod(this.period, app.now);
    return (
      period && {
        ...daysOf(period),
        decision: this.decision || undefined,
        exception: this.exception || undefined,
        tenant: this.tenant || undefined,
        actor: this.actor || undefined,
        type: this.type || undefined,
        case_id: app.logCase?.case_id,
      }
    );
  }

  describe(withType: boolean): string {
    const period =
      this.period === "custom"
        ? `${this.first} – ${this.last}`
        : locale.text.log.periods[this.period];
    const type = withType && this.type && locale.labels.EventType[this.type];
    const actor = this.actor && locale.actor(this);
    return [
      this.period !== "all" && period,
      this.tenant && locale.tenant(this.tenant),
      actor,
      type,
      this.decision && locale.labels.Choice[this.decision],
      this.exception && locale.labels.Exception[this.exception],
      app.logCase?.number,
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** The exceptions' counts know nothing of the search. */
  narrowTo(exception: Exception | ""): void {
    this.exception = exception;
    this.search = "";
  }

  reset(): void {
    this.period = "all";
    this.tenant = this.actor = this.type = this.decision = this.exception = this.search = "";
    app.logCase = null;
  }
}

/** Kept while the person looks at a case, so that the next export covers what they chose. */
export const logFilters = new LogFilters();
