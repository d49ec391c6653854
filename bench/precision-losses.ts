import { packageFile } from '../src/core/paths.ts';
import { isReal, loadPassages } from '../src/eval/passages.ts';
import { Checkpoint } from '../src/models/checkpoint.ts';
import { resolveModel } from '../src/models/hub/resolve.ts';
import type { Precision } from '../src/models/network.ts';
import { loadObjective } from '../src/models/objective.ts';
import { teacherFor } from '../src/models/teacher.ts';
import { Tokenizer } from '../src/models/tokenizer.ts';

const TOKENS = { source: 64, target: 192 };

/** A model's mean loss in each precision, as it continues real speech from the validation passages. */
export async function precisionLosses(model: string, passages: number): Promise<Record<Precision, number>> {
  const checkpoint = new Checkpoint(await resolveModel(model));
  const [tokenizer, { embed }] = [new Tokenizer(checkpoint), teacherFor(checkpoint)];
  const real = (await loadPassages(packageFile('training', 'passages', 'val.jsonl'))).filter(isReal);
  const examples = Array.from({ length: passages }, (_, at) => {
    const { lines } = real[Math.floor((at * real.length) / passages)]!;
    const tokens = tokenizer.encode(lines.map(({ speaker, text }) => `${speaker}: ${text}`).join('\n'));
    return { source: embed(tokens.splice(0, TOKENS.source)), target: tokens.slice(0, TOKENS.target) };
  });
  const meanLoss = async (precision: Precision): Promise<number> => {
    const objective = await loadObjective(checkpoint, { precision });
    const { loss, tokens } = await objective.run(examples);
    await objective.release();
    return loss / tokens;
  };
  return { int8: await meanLoss('int8'), fp32: await meanLoss('fp32') };
}
