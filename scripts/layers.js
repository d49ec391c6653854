// The order of imports under src/, as rules for dependency-cruiser. Run it with `npm run layers`.

/** Imports point down this list only, and folders on one line do not import each other. */
const layers = [
  ['cli/'],
  ['web/', 'mcp/', 'batch/'],
  ['index.ts'],
  ['worker/'],
  ['train/'],
  ['eval/'],
  ['library/'],
  ['render/'],
  ['minutes/'],
  ['answers/'],
  ['writers/', 'evidence/'],
  ['condense/', 'relevance/'],
  ['models/'],
  ['nn/', 'decode/'],
  ['transcript/'],
  ['core/'],
];

const within = (places) => `^src/(${places.join('|').replaceAll('.', '\\.')})`;

const order = layers.flatMap((layer, depth) =>
  layer.map((place) => ({
    name: 'imports-point-down',
    from: { path: within([place]) },
    to: { path: '^src/', pathNot: within([place, ...layers.slice(depth + 1).flat()]) },
  })),
);

const rules = [
  ...order,
  { name: 'folder-needs-a-layer', from: { path: '^src/', pathNot: within(layers.flat()) }, to: {} },
  {
    name: 'only-runtime-imports-onnxruntime',
    from: { path: '^src/', pathNot: '^src/nn/runtime\\.ts$' },
    to: { path: '(^|node_modules/)onnxruntime-node(/|$)' },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
    // Imports of types count too.
    tsPreCompilationDeps: true,
  },
};
