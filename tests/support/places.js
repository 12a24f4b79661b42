// The way through the menu to a place.

import { de } from "../../ui/src/i18n/de.ts";
import { en } from "../../ui/src/i18n/en.ts";
import { PLACES, SECTIONS, sectionOf } from "../../ui/src/state/places.ts";

/** What to click for the place of this name: pairs of a text and a selector. */
export function wayTo(name, language) {
  const { navigation } = { de, en }[language];
  const place = PLACES.find((it) => navigation[it] === name);
  const section = sectionOf(place);
  const way = [[navigation[section], "nav.menu button"]];
  return SECTIONS[section].length > 1 ? [...way, [name, "main nav button"]] : way;
}
