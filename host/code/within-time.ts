import { createContext, Script } from 'node:vm';

const TIMEOUT_MS = 2000;
const CALL = new Script('act()');
let context: { act?(): unknown } | undefined;

/** Throws if the act does not end soon. Nothing else can stop a loop inside WebAssembly. */
export function withinTime<Result>(act: () => Result, timeout = TIMEOUT_MS): Result {
  context ??= createContext({});
  context.act = act;
  try {
    return CALL.runInContext(context, { timeout, displayErrors: false });
  } finally {
    context.act = undefined;
  }
}
