import { expect, test } from 'vitest';
import * as z from 'zod';
import { minutesSchema, transcriptSchema } from './schemas.ts';

// After changing a schema, run this file with `vitest run --update`.
test.each([
  ['minutes', minutesSchema],
  ['transcript', transcriptSchema],
])('the published schema of %s is current', async (name, schema) => {
  const json = `${JSON.stringify(z.toJSONSchema(schema), null, 2)}\n`;
  await expect(json).toMatchFileSnapshot(`../../schema/${name}.schema.json`);
});
