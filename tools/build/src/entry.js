// The entry of every Worker. A trap leaves wasm memory in an unknown state, so the next request gets a new instance.
/* global addEventListener, WebAssembly */
import * as wasm from './index.js';

const instance = wasm.__worker_init_state();

addEventListener('error', ({ error }) => {
  instance.criticalError ||= error instanceof WebAssembly.RuntimeError;
});

export default {
  fetch(request, env, context) {
    if (instance.criticalError) {
      wasm.__wbg_reset_state();
      instance.criticalError = false;
    }
    return wasm.fetch(request, env, context);
  },
};
