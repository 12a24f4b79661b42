// The language in use, with its sentences, its labels from core and its formats.

import {
  labels,
  type Failure,
  type Language,
  type LogEntry,
  type SightView,
} from "../api/generated";
import { de } from "./de";
import { en } from "./en";
import { Formats } from "./formats";

class Locale {
  language = $state<Language>(navigator.language.startsWith("de") ? "de" : "en");
  text = $derived(this.language === "de" ? de : en);
  labels = $derived(labels[this.language]);
  format = $derived(new Formats(this.language));

  tenant(name: string): string {
    return name === "default" ? this.text.importing.defaultTenant : name;
  }

  cases(count: number): string {
    return this.text.queue.count(this.format.count(count), count === 1);
  }

  field(name: string): string {
    return this.text.rules.fields[name] ?? name;
  }

  failure({ trouble, status }: Failure): string {
    return this.labels.NetworkFailure[trouble] + (status ? ` (HTTP ${status})` : "");
  }

  sight({ sighting, failure, target_ids }: SightView): string {
    const more = failure ? this.failure(failure) : target_ids.join(", ");
    return [this.labels.LookupResult[sighting], more].filter(Boolean).join(": ");
  }

  actor(entry: Pick<LogEntry, "actor">): string {
    return entry.actor === "system" ? this.text.common.automatic : entry.actor;
  }
}

export const locale = new Locale();
