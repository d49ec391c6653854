import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/worker/main.ts',
    lifeline: 'src/worker/lifeline.ts',
  },
  fixedExtension: false,
  dts: true,
});
