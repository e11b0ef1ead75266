import dagre from '@dagrejs/dagre';

export const NODE = { width: 136, height: 42 };

export interface Layout {
  width: number;
  height: number;
  /** Top left corners. */
  nodes: { slug: string; x: number; y: number }[];
  edges: { from: string; to: string; path: string }[];
}

type Point = { x: number; y: number };

function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const before = points[index - 1];
      return before ? `C${(before.x + x) / 2},${before.y} ${(before.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join('');
}

/** Left to right, so that separate chains stack up and the panel scrolls down through them. */
export function layOut(links: [string, string][]): Layout {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 6, ranksep: 24, marginx: 8, marginy: 12 });
  for (const slug of new Set(links.flat())) graph.setNode(slug, { ...NODE });
  for (const [from, to] of links) graph.setEdge(from, to, {});
  dagre.layout(graph);

  const centre = (slug: string) => graph.node(slug) as Point;
  const side = (slug: string, direction: number) => ({
    x: centre(slug).x + (direction * NODE.width) / 2,
    y: centre(slug).y,
  });
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    nodes: graph
      .nodes()
      .map((slug) => ({ slug, x: side(slug, -1).x, y: centre(slug).y - NODE.height / 2 }))
      .sort((a, b) => a.x - b.x || a.y - b.y),
    edges: links.map(([from, to]) => {
      // A link that skips a column keeps the lane that was left for it there.
      const lanes = (graph.edge(from, to) as { points: Point[] }).points
        .slice(2, -2)
        .filter((_, index) => index % 2 === 0);
      const through = lanes.flatMap(({ x, y }) =>
        [-1, 1].map((direction) => ({ x: x + (direction * NODE.width) / 2, y })),
      );
      return { from, to, path: curve([side(from, 1), ...through, side(to, -1)]) };
    }),
  };
}
