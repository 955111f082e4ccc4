// Pyodide compiles two small wasm-gc modules where it can, and has JavaScript to use where it
// cannot. They crash Safari on iOS 18 (WebKit bug 293113). An iPad's worker cannot be told from a
// Mac's and Barbu is no slower without them, so no browser gets them.

/** Each of the two modules exports a function with one of these names. */
const EXPORTS = /Jsv_GetError_import|trampoline_call/;
/** Both modules are far smaller. Python itself imports one of those names, and must pass. */
const MOST_BYTES = 4096;

function check(code: AllowSharedBufferSource): void {
  if (code.byteLength <= MOST_BYTES && EXPORTS.test(new TextDecoder().decode(code))) {
    throw new WebAssembly.CompileError("Barbu does not use wasm-gc");
  }
}

/** Makes those two fail to compile. Call it before Pyodide is imported, which compiles the first. */
export function refuseWasmGc(): void {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (code, ...options) => {
    check(code);
    return compile(code, ...options);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(target, given) {
      check(given[0]);
      return Reflect.construct(target, given);
    },
  });
}
