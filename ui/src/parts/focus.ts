export function focus(id: "search" | "cases" | "comment"): void {
  document.getElementById(id)?.focus();
}
