/** What the person has typed herself. A stock phrase for another decision would be untrue. */
export function withoutStock(text: string, stock: string[]): string {
  const own = stock.reduce((left, phrase) => left.replaceAll(phrase, ""), text);
  return own === text ? text : own.replace(/ {2,}/g, " ").trim();
}
