// A page lives for one sign-in. When that ends or another begins, the page is loaded afresh, so that no
// module, request or timer needs code of its own to forget anything.

import { clearStorage } from "./storage";

const ENDED = "klaerliste.ended";

/** The page before this one lost its sign-in without being asked to. */
export const wasSignedOut = sessionStorage.getItem(ENDED) !== null;
sessionStorage.removeItem(ENDED);

let isOver = false;

/** What awaits this goes no further. */
const never = (): Promise<never> => new Promise(() => {});

/** Holds back every request and answer from the moment that the page is over. */
export const whileAlive = (): Promise<void> => (isOver ? never() : Promise.resolve());

export const isEnding = (): boolean => isOver;

/** Whoever signs in from a link to a case is taken there. */
export function startAfresh({ keepsPlace = false } = {}): Promise<never> {
  if (!isOver) {
    isOver = true;
    // Loading can take long, or fail.
    document.body.replaceChildren();
    const place = keepsPlace && location.hash.startsWith("#/") ? location.hash : "";
    history.replaceState(null, "", location.pathname + place);
    location.reload();
  }
  return never();
}

export function endPage({ wasAsked }: { wasAsked: boolean }): Promise<never> {
  if (isOver) return never();
  clearStorage();
  if (!wasAsked) sessionStorage.setItem(ENDED, "");
  return startAfresh();
}

// "Back" can bring a page out of the browser's cache as it was, long after its sign-in.
addEventListener("pageshow", ({ persisted }) => void (persisted && startAfresh()));
// An invitation that is opened in this tab changes only the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#join=") && location.reload());
