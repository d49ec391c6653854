import { createReadStream, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { InferenceSession } from 'onnxruntime-node';

type Event = { cat: string; dur: number; args: { op_name: string } };

/** Turns on the runtime's profiler for every session made from now on. The result gives each operator's share of their time. */
export async function profileOperators(): Promise<() => Promise<Record<string, number>>> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { InferenceSession: Sessions } = await import('onnxruntime-node');
  const folder = mkdtempSync(join(tmpdir(), 'minuta-profile-'));
  const create = Sessions.create.bind(Sessions);
  const recording = new Set<InferenceSession>();
  const stop = (session: InferenceSession): void => void (recording.delete(session) && session.endProfiling());
  let made = 0;
  Object.assign(Sessions, {
    async create(model: Uint8Array, options: InferenceSession.SessionOptions): Promise<InferenceSession> {
      const profileFilePrefix = join(folder, String(made++));
      const session = await create(model, { ...options, enableProfiling: true, profileFilePrefix });
      const release = session.release.bind(session);
      recording.add(session);
      return Object.assign(session, {
        release: () => Promise.resolve(stop(session)).then(release),
      });
    },
  });
  return async () => {
    for (const session of recording) stop(session);
    const spent = new Map<string, number>();
    for (const file of readdirSync(folder)) {
      // An event a line, and too many for one string.
      for await (const line of createInterface(createReadStream(join(folder, file)))) {
        if (!line.startsWith('{')) continue;
        const { cat, dur, args }: Event = JSON.parse(line.replace(/,$/, ''));
        if (cat === 'Node') spent.set(args.op_name, (spent.get(args.op_name) ?? 0) + dur);
      }
    }
    rmSync(folder, { recursive: true });
    const total = [...spent.values()].reduce((sum, part) => sum + part, 0);
    return Object.fromEntries([...spent].sort((a, b) => b[1] - a[1]).map(([name, part]) => [name, part / total]));
  };
}
