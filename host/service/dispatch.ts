import * as z from 'zod';
import { messageOf } from '../../core/base/errors.ts';
import { type Handlers, type Method, type Request, REQUESTS, type ServiceMessage } from '../api/api.ts';
import { decodeMessage } from '../api/wire.ts';

const callSchema = z.object({ id: z.int(), method: z.string(), request: z.unknown() });
const isMethod = (name: string): name is Method => Object.hasOwn(REQUESTS, name);

function invoke<Name extends Method>(handlers: Handlers, method: Name, request: unknown): unknown {
  const parsed = REQUESTS[method].safeParse(request);
  if (!parsed.success) throw new Error(`Bad ${method} request: ${z.prettifyError(parsed.error)}`);
  return handlers[method](parsed.data as Request<Name>);
}

/** The only door from a window to the service. It checks every call, and never throws. */
export async function dispatch(handlers: Handlers, bytes: Uint8Array): Promise<ServiceMessage> {
  let id = 0;
  try {
    const call = callSchema.parse(decodeMessage(bytes));
    id = call.id;
    if (!isMethod(call.method)) throw new Error(`There is no method ${call.method}`);
    return { id, result: await invoke(handlers, call.method, call.request) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}
