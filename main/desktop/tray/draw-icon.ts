import { glyphs, type Point } from './glyphs';

export interface IconLook {
  count: number;
  mark: 'none' | 'stale' | 'broken' | 'waiting';
}

type Colour = readonly [red: number, green: number, blue: number];
/** Distance from a point to a shape's edge, negative inside. Coordinates run from 0 to 16. */
type Shape = (x: number, y: number) => number;

// Solid tiles with white on them, so that one icon reads on light and dark bars alike.
const VIOLET: Colour = [124, 77, 235];
const SLATE: Colour = [108, 118, 137];
const WHITE: Colour = [255, 255, 255];
const RED: Colour = [220, 38, 38];
const MARK_COLOURS = { stale: [245, 158, 11], broken: [239, 68, 68] } as const;

function roundedSquare(centreX: number, centreY: number, half: number, radius: number): Shape {
  return (x, y) => {
    const [dx, dy] = [Math.abs(x - centreX) - half + radius, Math.abs(y - centreY) - half + radius];
    return Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0) - radius;
  };
}

function strokes(paths: Point[][], width: number): Shape {
  const segments = paths.flatMap((path) => path.slice(1).map((to, index) => [path[index] ?? to, to] as const));
  return (x, y) => {
    let nearest = Infinity;
    for (const [[fromX, fromY], [toX, toY]] of segments) {
      const [dx, dy] = [toX - fromX, toY - fromY];
      const along = Math.max(0, Math.min(1, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1)));
      nearest = Math.min(nearest, (x - fromX - along * dx) ** 2 + (y - fromY - along * dy) ** 2);
    }
    return Math.sqrt(nearest) - width / 2;
  };
}

const EXCLAMATION = strokes(
  [
    [
      [13.2, 1.3],
      [13.2, 2.8],
    ],
    [
      [13.2, 4.3],
      [13.2, 4.3],
    ],
  ],
  1,
);

/** By number of characters. The boxes put upright strokes on whole pixels at 1x and 2x. */
const LAYOUTS = [
  { lefts: [5.75], width: 4.5, top: 3.75, height: 8.5, stroke: 1.6 },
  { lefts: [2.75, 9.5], width: 3.75, top: 4.75, height: 7.5, stroke: 1.5 },
  { lefts: [1.5, 6.5, 11.5], width: 3, top: 5.5, height: 6, stroke: 1.1 },
];
const TICK_LAYOUT = { lefts: [4.25], width: 7.5, top: 5.5, height: 5.5, stroke: 1.8 };

function face(count: number): Shape {
  const names = count === 0 ? ['tick'] : (count > 99 ? '99+' : String(count)).split('');
  const { lefts, width, top, height, stroke } = (count > 0 ? LAYOUTS[names.length - 1] : undefined) ?? TICK_LAYOUT;
  const paths = names.flatMap((name, index) =>
    (glyphs[name] ?? []).map((path) =>
      path.map(([x, y]): Point => [(lefts[index] ?? 0) + x * width, top + y * height]),
    ),
  );
  return strokes(paths, stroke);
}

/** Premultiplied BGRA pixels. A template is black and clear only, for macOS to colour. */
export function drawIcon({ count, mark }: IconLook, size: number, isTemplate = false): Buffer {
  const layers: [Shape, Colour | 'clear'][] = [
    [roundedSquare(8, 8, isTemplate ? 7 : 8, 3.5), count > 0 ? VIOLET : SLATE],
    [face(count), isTemplate ? 'clear' : WHITE],
  ];
  if (mark === 'waiting') {
    // Larger than the other marks, and with an exclamation mark, so that it also stands out where it has no colour.
    const badge = roundedSquare(13.2, 2.8, 2.8, 2.8);
    layers.push([(x, y) => badge(x, y) - 0.5, 'clear'], [badge, RED], [EXCLAMATION, isTemplate ? 'clear' : WHITE]);
  } else if (mark !== 'none') {
    // Round for stale and square for broken, so that colour is not the only difference.
    const badge = roundedSquare(13.5, 2.5, 2.5, mark === 'stale' ? 2.5 : 0.3);
    layers.push([(x, y) => badge(x, y) - 0.9, 'clear'], [badge, MARK_COLOURS[mark]]);
  }
  const scale = size / 16;
  const pixels = Buffer.alloc(size * size * 4);
  for (let index = 0; index < size * size; index++) {
    const [x, y] = [((index % size) + 0.5) / scale, (Math.floor(index / size) + 0.5) / scale];
    let pixel = [0, 0, 0, 0];
    for (const [shape, colour] of layers) {
      const cover = Math.max(0, Math.min(1, 0.5 - shape(x, y) * scale));
      const paint =
        colour === 'clear' ? [0, 0, 0, 0] : isTemplate ? [0, 0, 0, 255] : [colour[2], colour[1], colour[0], 255];
      pixel = pixel.map((value, channel) => value * (1 - cover) + (paint[channel] ?? 0) * cover);
    }
    pixels.set(pixel.map(Math.round), index * 4);
  }
  return pixels;
}
