// Usage: npx tsx bench/precision.ts MODEL...
import { precisionLosses } from './precision-losses.ts';

for (const model of process.argv.slice(2)) console.log(model, await precisionLosses(model, 4));
