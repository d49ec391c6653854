// Loaded into the models' process, to end it when its parent has gone. That process hears of it only between steps,
// and one step of a large model can take many seconds, so a second thread keeps watch.
import { isMainThread, Worker, workerData } from 'node:worker_threads';

const CHECK_MILLISECONDS = 300;

if (isMainThread) new Worker(new URL(import.meta.url), { execArgv: [], workerData: process.ppid }).unref();
else {
  // An orphan is adopted. It gets one more interval in which to end by itself and let go of its locks.
  let isOrphan = false;
  setInterval(() => {
    if (isOrphan) process.kill(process.pid, 'SIGKILL');
    isOrphan = process.ppid !== workerData;
  }, CHECK_MILLISECONDS);
}
