import axe from 'axe-core';

export async function violations(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  // Every rule runs. Describing the elements that passed, and sending them here, would take most of the time.
  const found = await page.evaluate(async () => (await window.axe.run({ resultTypes: ['violations'] })).violations);
  return found.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 120) + node.failureSummary).join(' | ')}`,
  );
}
