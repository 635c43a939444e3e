// A link's time and peak memory, in a tab of its own.

/** @param {import("./row.js").Open} open @param {string} link */
export async function timeAndMemory(open, link) {
  const tab = await open();
  await tab.keepWorkers();
  const first = await tab.run(link);
  const memory = await tab.memory();
  const again = first.result < 2000 ? (await tab.best(link)).result : Infinity;
  await tab.page.close();
  return { ms: Math.min(first.result, again), memory };
}
