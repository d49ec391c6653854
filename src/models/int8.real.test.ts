import { expect, test } from 'vitest';
import { precisionLosses } from '../../bench/precision-losses.ts';
import { reconstructorModel } from './hub/known.ts';

// The default writer needs 12 GB in fp32, so bench/precision.ts measures it and a small relative stands in here.
test.each([reconstructorModel, 'HuggingFaceTB/SmolLM2-135M-Instruct'])(
  '%s in int8 is within 2% of its fp32 loss',
  async (model) => {
    const { int8, fp32 } = await precisionLosses(model, 4);
    expect(Math.abs(int8 / fp32 - 1)).toBeLessThan(0.02);
  },
);
