import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** Where cgroups 2 and 1 give a container's quota and its period. */
const QUOTA_FILES = [['cpu.max'], ['cpu/cpu.cfs_quota_us', 'cpu/cpu.cfs_period_us']];

/**
 * The cores that this process may keep busy. Node 20 counts the host's, even under `docker run --cpus 2`,
 * and threads beyond a quota spend it by waiting for each other.
 */
export function usableCores(cgroup = '/sys/fs/cgroup', cores = availableParallelism()): number {
  const quotas = QUOTA_FILES.map((files) => {
    const [quota, period] = files.flatMap((file) => numbersIn(join(cgroup, file)));
    return quota && period && quota > 0 ? Math.ceil(quota / period) : cores;
  });
  return Math.min(cores, ...quotas);
}

function numbersIn(path: string): number[] {
  try {
    return readFileSync(path, 'utf8').trim().split(' ').map(Number);
  } catch {
    return [];
  }
}
