/** The words that a sentence about a case is built from. */
export interface Story {
  /** The document's reference, or else the key. */
  name: string;
  target: string | null;
  attempts: number;
  /** When the latest attempt was made. */
  time: string | null;
  allBooked: boolean;
}
