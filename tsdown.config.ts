import { defineConfig } from 'tsdown';

export default defineConfig([
  {
    entry: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/worker/main.ts',
      lifeline: 'src/worker/lifeline.ts',
    },
    fixedExtension: false,
    dts: true,
  },
  // The page of `minuta serve`, with Preact bundled in.
  {
    entry: { 'page/main': 'src/web/page/main.tsx' },
    platform: 'browser',
    target: 'es2024',
    tsconfig: 'src/web/page/tsconfig.json',
    deps: { alwaysBundle: ['pretty-bytes'], onlyBundle: ['preact', 'pretty-bytes'] },
    copy: ({ outDir }) => ({ from: 'src/web/page/static/*', to: `${outDir}/page` }),
    minify: true,
    dts: false,
  },
]);
