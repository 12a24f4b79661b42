// What the page keeps in the browser. Nothing but the two lasting entries outlives a sign-in.

export const PREFERENCES = "klaerliste.preferences";
/** The server's marks for this browser. They name nobody and grant nothing. */
const DEVICES = "klaerliste.devices";
const DEVICE_MARKS = 20;

export function clearStorage(): void {
  sessionStorage.clear();
  Object.keys(localStorage)
    .filter((key) => ![PREFERENCES, DEVICES].includes(key))
    .forEach((key) => localStorage.removeItem(key));
}

export const deviceMarks = (): string[] =>
  localStorage.getItem(DEVICES)?.split(" ").filter(Boolean) ?? [];

export function keepDeviceMark(mark: string): void {
  const marks = [...deviceMarks().filter((known) => known !== mark), mark];
  localStorage.setItem(DEVICES, marks.slice(-DEVICE_MARKS).join(" "));
}
