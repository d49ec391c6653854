/** The execution providers of ONNX Runtime for Node. A system has only some of them. */
export const DEVICES = ['cpu', 'coreml', 'dml', 'webgpu', 'cuda', 'tensorrt'] as const;
export type Device = (typeof DEVICES)[number];
