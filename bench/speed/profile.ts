import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';

/** A profile holds a line for every operator of every run, so only the first runs of a session are recorded. */
const RECORDED_RUNS = 90;

type Event = { cat: string; dur: number; args: { op_name: string } };

/** Turns on the runtime's profiler for every session made from now on. The result gives each operator's share of their time. */
export async function profileOperators(): Promise<() => Record<string, number>> {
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
      const [run, release] = [session.run.bind(session), session.release.bind(session)];
      let runs = 0;
      recording.add(session);
      return Object.assign(session, {
        run: (feeds: InferenceSession.FeedsType) => run(feeds).finally(() => ++runs === RECORDED_RUNS && stop(session)),
        release: () => Promise.resolve(stop(session)).then(release),
      });
    },
  });
  return () => {
    for (const session of recording) stop(session);
    const spent = new Map<string, number>();
    for (const file of readdirSync(folder)) {
      for (const { cat, dur, args } of JSON.parse(readFileSync(join(folder, file), 'utf8')) as Event[])
        if (cat === 'Node') spent.set(args.op_name, (spent.get(args.op_name) ?? 0) + dur);
    }
    rmSync(folder, { recursive: true });
    const total = [...spent.values()].reduce((sum, part) => sum + part, 0);
    return Object.fromEntries([...spent].sort((a, b) => b[1] - a[1]).map(([name, part]) => [name, part / total]));
  };
}
