// This version ships without its types. It re-exports those of the package that it depends on.
declare module 'onnxruntime-node' {
  const runtime: typeof import('onnxruntime-common');
  export default runtime;
}
