declare module '@cwasm/*' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
