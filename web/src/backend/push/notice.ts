/** What the worker reads of `barbu.features.notices.model.notice`, which is in the device's language. */
export interface TurnNotice {
  title: string;
  body: string;
  lang: string;
  table: string;
  seq: number;
}

/** The worker sends this to the page that a tap on a notice has brought forward. */
export interface Tap {
  tappedTable: string;
}

export const tablePath = (table: string): string => `/table/${encodeURIComponent(table)}`;
