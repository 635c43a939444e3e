// The rows of the table, and how their numbers are written.

/** @typedef {{job: string, measured: string, target?: string, met?: boolean}} Row */
/** @typedef {(options?: import("./tab.js").Options) => Promise<import("./tab.js").Tab>} Open */
/** @typedef {(open: Open) => Promise<Row[]>} Bench */

/** @param {number} value */
export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en-US");

/** @param {number} ms */
export const time = (ms) => (ms < 1000 ? `${rounded(ms)} ms` : `${rounded(ms / 1000)} s`);

/** @param {number} bytes */
export const megabytes = (bytes) => `${rounded(bytes / 1e6)} MB`;

/** @param {number} count */
export const perSecond = (count) => `${rounded(count / 1e6)} million/s`;

/** @param {number[]} values @param {number} share */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}
