import { defineConfig, type Rolldown } from 'tsdown';

/** What `minuta read` loads. From node_modules they are a hundred small files, and take longer to load than it to run. */
const BUNDLED = ['@exodus/bytes', 'commander', 'entities', 'fflate', 'jschardet', 'leven', 'papaparse'];

/** Once it has the encoding, jschardet unpacks 23 MB of tables to guess a language. minuta never reads that guess. */
const noLanguageGuess: Rolldown.Plugin = {
  name: 'no-language-guess',
  load: {
    filter: { id: /jschardet.build.pipeline.language\.js$/ },
    handler: () => 'export const fillLanguages = (bytes, results) => results;',
  },
};

export default defineConfig([
  {
    entry: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/worker/main.ts',
      lifeline: 'src/worker/lifeline.ts',
    },
    deps: { alwaysBundle: BUNDLED.flatMap((name) => [name, `${name}/**`]), onlyBundle: BUNDLED },
    copy: ({ outDir }) =>
      BUNDLED.map((name) => ({ from: `node_modules/${name}/{LICENSE,license}`, to: `${outDir}/licenses/${name}` })),
    plugins: [noLanguageGuess],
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
