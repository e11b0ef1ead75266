export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const FIRST_SIZE = { width: 380, height: 560 };
export const LEAST_SIZE = { width: 240, height: 180 };
const REVIEW_SIZE = { width: 1500, height: 1100 };
const MARGIN = 12;

const clamp = (value: number, least: number, most: number) => Math.round(Math.max(least, Math.min(value, most)));

/** The monitor that held the panel may be gone, or smaller than it was. */
export function keepInside(bounds: Rect, area: Rect): Rect {
  const width = clamp(bounds.width, LEAST_SIZE.width, area.width);
  const height = clamp(bounds.height, LEAST_SIZE.height, area.height);
  const x = clamp(bounds.x, area.x, area.x + area.width - width);
  return { x, y: clamp(bounds.y, area.y, area.y + area.height - height), width, height };
}

/** Room for a review, around where the panel is. It never gets smaller than the owner made it. */
export function grownBounds(bounds: Rect, area: Rect): Rect {
  const width = Math.max(bounds.width, Math.min(REVIEW_SIZE.width, area.width - 2 * MARGIN));
  const height = Math.max(bounds.height, Math.min(REVIEW_SIZE.height, area.height - 2 * MARGIN));
  return keepInside({ x: bounds.x + bounds.width - width, y: bounds.y, width, height }, area);
}

/** The right-hand corner on the side where the bar is, since Linux does not say where the tray icon is. */
export function firstBounds(screen: Rect, area: Rect): Rect {
  const isBarBelow = area.y === screen.y && area.height < screen.height;
  const y = isBarBelow ? area.y + area.height - FIRST_SIZE.height - MARGIN : area.y + MARGIN;
  return keepInside({ x: area.x + area.width - FIRST_SIZE.width - MARGIN, y, ...FIRST_SIZE }, area);
}
