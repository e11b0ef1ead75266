export type Point = readonly [x: number, y: number];

/** Part of an ellipse, clockwise between two angles in degrees. */
function arc(x: number, y: number, radiusX: number, radiusY: number, from: number, to: number): Point[] {
  const steps = Math.ceil(Math.abs(to - from) / 20);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / steps) * Math.PI) / 180;
    return [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)];
  });
}

const line = (...coordinates: number[]): Point[] =>
  coordinates.flatMap((x, index) => (index % 2 === 0 ? [[x, coordinates[index + 1] ?? 0] as const] : []));

const six = [...line(0.68, 0), ...arc(0.5, 0.69, 0.5, 0.31, 205, 565)];

/** Strokes in a unit square. The main process has no fonts, and strokes stay sharp at any scale. */
export const glyphs: Record<string, Point[][]> = {
  '0': [[...arc(0.5, 0.3, 0.5, 0.3, 180, 360), ...arc(0.5, 0.7, 0.5, 0.3, 0, 180), ...line(0, 0.3)]],
  '1': [line(0.1, 0.22, 0.67, 0, 0.67, 1)],
  '2': [[...arc(0.5, 0.27, 0.48, 0.27, 180, 395), ...line(0, 1, 1, 1)]],
  '3': [arc(0.48, 0.24, 0.46, 0.24, 195, 450), arc(0.5, 0.74, 0.5, 0.26, 270, 525)],
  '4': [line(0.8, 1, 0.8, 0, 0, 0.72, 1, 0.72)],
  '5': [[...line(0.9, 0, 0.15, 0, 0.08, 0.47), ...arc(0.48, 0.69, 0.52, 0.31, 225, 510)]],
  '6': [six],
  '7': [line(0, 0, 1, 0, 0.3, 1)],
  '8': [arc(0.5, 0.23, 0.44, 0.23, 0, 360), arc(0.5, 0.73, 0.5, 0.27, 0, 360)],
  '9': [six.map(([x, y]) => [1 - x, 1 - y])],
  '+': [line(0, 0.5, 1, 0.5), line(0.5, 0.3, 0.5, 0.7)],
  tick: [line(0, 0.55, 0.35, 1, 1, 0)],
};
