import type { Device } from '../core/devices.ts';
import { ModelError, messageOf } from '../core/errors.ts';
import { usableCores } from './cores.ts';
import type { Data, Graph, Tensor, Value } from './graph.ts';
import { elementType, toOnnx } from './onnx.ts';

export type Feeds = Record<string, Value>;

export type Session = {
  /** Blocks the event loop while it computes. Inputs are read in place; outputs are copies. */
  run<T extends Data = Float32Array>(feeds: Feeds): Promise<Record<string, Value<T>>>;
  release(): Promise<void>;
};

export type Hardware = {
  /** Default: the cores that this process may use. */
  threads?: number | undefined;
  /** What it cannot run falls to the CPU. Default: `cpu`. */
  device?: Device | undefined;
};

/** `weightsDirectory` holds the graph's stored weights. */
export type SessionOptions = Hardware & { weightsDirectory?: string };

export async function compile(
  graph: Graph,
  outputs: Record<string, Tensor>,
  { weightsDirectory, threads = usableCores(), device = 'cpu' }: SessionOptions = {},
): Promise<Session> {
  // The runtime reports usage to its maker unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const ort = await import('onnxruntime-node');

  const session = await ort.InferenceSession.create(toOnnx(graph, outputs), {
    executionProviders: [device],
    intraOpNumThreads: threads,
    // The graphs already use fused operators, and the search for more takes seconds at each start.
    graphOptimizationLevel: 'basic',
    // Shapes change at every step, so a plan made for one would only hold memory.
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: {
      session: {
        set_denormal_as_zero: '1',
        // Idle threads that spin take the cores from tokenising, and from the user's other programs.
        force_spinning_stop: '1',
        ...(weightsDirectory && { model_external_initializers_file_folder_path: weightsDirectory }),
      },
    },
  }).catch((cause) => {
    if (device === 'cpu') throw cause;
    throw new ModelError(
      `The device "${device}" could not be used. Leave out --device to run on the CPU. ONNX Runtime said: ${messageOf(cause)}`,
      { cause },
    );
  });
  return {
    async run<T extends Data>(feeds: Feeds): Promise<Record<string, Value<T>>> {
      const tensors = Object.entries(feeds).map(([name, { data, dims }]) => [
        name,
        // From Node 24 on, a tensor turns fp16 into a Float16Array, which the runtime's own binding then takes for empty.
        Object.defineProperty(new ort.Tensor(elementType(data), data, dims), 'data', { value: data }),
      ]);
      const results = Object.entries(await session.run(Object.fromEntries(tensors)));
      return Object.fromEntries(
        results.map(([name, { type, data, dims }]) => [
          name,
          { data: (type === 'float16' ? bitsOf(data as Data) : data) as T, dims },
        ]),
      );
    },
    release: () => session.release(),
  };
}

/** From Node 24 on, fp16 comes as a `Float16Array`, whose numbers a copy into a `Uint16Array` would round. */
function bitsOf({ buffer, byteOffset, length }: Data): Uint16Array {
  return new Uint16Array(buffer, byteOffset, length);
}
