import { InputError, ModelError, messageOf } from '../core/errors.ts';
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
  /** One of ONNX Runtime's execution providers. What it cannot run falls to the CPU. Default: `cpu`. */
  device?: string | undefined;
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
  const devices = ort.listSupportedBackends().map(({ name }) => name);
  if (!devices.includes(device))
    throw new InputError(`There is no device "${device}". On this system ONNX Runtime knows ${devices.join(', ')}.`);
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
        new ort.Tensor(elementType(data), data, dims),
      ]);
      const results = Object.entries(await session.run(Object.fromEntries(tensors)));
      return Object.fromEntries(results.map(([name, { data, dims }]) => [name, { data: data as T, dims }]));
    },
    release: () => session.release(),
  };
}
