import { defineConfig } from 'vitest/config';

const real = '**/*.real.test.ts';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'quick', include: ['{src,test,scripts}/**/*.test.ts'], exclude: [real], testTimeout: 60_000 } },
      // These download and run the released models, so they go one at a time.
      { test: { name: 'real', include: [`{src,test}/${real}`], testTimeout: 720_000, fileParallelism: false } },
    ],
  },
});
