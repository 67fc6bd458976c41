// What wasm-bindgen makes of `src/site/wasm.rs`.

export function initSync(options: { module: WebAssembly.Module }): void;
export function answer(request: string): { head: string; body: Uint8Array; free(): void };
