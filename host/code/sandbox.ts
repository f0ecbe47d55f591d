// Runs users' tasks and scripts in QuickJS, which has no files, network or clock, and computes alike everywhere.
// A file is evaluated afresh for every call, so the only state it can keep is `me.memory`, which snapshots hold.
import variant from '@jitl/quickjs-singlefile-cjs-release-sync';
import {
  type CustomizeVariantOptions,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { ORDER_NAMES, type UserCall, type UserCode } from '../../core/ai/user/user-code.ts';
import { SCRIPT_HOOKS } from '../../core/ai/user/user-script.ts';
import { InputError } from '../../core/base/errors.ts';
import { Hasher } from '../../core/math/hash.ts';

// Node's types leave it out.
declare const WebAssembly: {
  Memory: new (pages: typeof MEMORY_PAGES) => CustomizeVariantOptions['wasmMemory'];
};

/** In pages of 64 kB. QuickJS's own limit cannot tell the sizes of allocations in this build, so it stops no flood. */
const MEMORY_PAGES = { initial: 256, maximum: 512 };
const STACK_BYTES = 64 * 1024;
/** QuickJS asks whether to go on after every 10,000 or so steps. */
const MAX_INTERRUPT_CHECKS = 200;
const FUNCTIONS = ['getPriority', 'start', 'update', 'stop', ...Object.values(SCRIPT_HOOKS)];

const PRELUDE = `
  delete globalThis.Date;
  Math.random = () => { throw new Error('use me.random(), which every run repeats'); };
  for (const shared of [Math, JSON, globalThis]) Object.freeze(shared);
  (load, name, json, random) => {
    const me = JSON.parse(json);
    const orders = [];
    me.memory = JSON.parse(me.memory);
    me.random = random ?? (() => { throw new Error(name + ' must not roll'); });
    for (const order of ${JSON.stringify(ORDER_NAMES)}) me[order] = (...args) => void orders.push({ order, args });
    const value = load()[name]?.(me);
    return JSON.stringify({ value, orders, memory: JSON.stringify(me.memory) });
  }`;

/** The wrapper shares the first line, so that line numbers stay the user's. */
const wrap = (source: string): string =>
  `() => { 'use strict'; ${source.replace(/^[ \t]*export (?=function|const)/gm, '')}\n;return { ${FUNCTIONS.map(
    (name) => `${name}: typeof ${name} === 'function' ? ${name} : undefined`,
  )} }; }`;

export interface CodeFile {
  /** As the scenario spells it. */
  name: string;
  text: string;
}

interface Machine {
  context: QuickJSContext;
  invoke: QuickJSHandle;
  loaders: Map<string, QuickJSHandle>;
}

function faultOf(context: QuickJSContext, error: QuickJSHandle, { name: file, text }: CodeFile): InputError {
  // With no room left for an error, QuickJS throws null.
  const thrown: unknown = error.consume((handle) => context.dump(handle)) ?? 'out of memory';
  const { message = String(thrown), stack = '' } = Object(thrown) as { message?: string; stack?: string };
  const line = Number.parseInt(String(stack).split(`${file}:`)[1], 10);
  const reason = message === 'interrupted' ? 'it runs for too long, perhaps without end' : String(message);
  return new InputError(reason, {
    file,
    line: Number.isNaN(line) ? undefined : Math.min(line, text.split('\n').length),
  });
}

export class Sandbox implements UserCode {
  readonly files: UserCode['files'];
  private machine: Machine | undefined;
  private checksLeft = MAX_INTERRUPT_CHECKS;

  constructor(private readonly sources: CodeFile[]) {
    this.files = sources.map(({ name, text }) => ({ name, hash: new Hasher().text(text).hex() }));
  }

  /** Refuses a file that does not parse. */
  async prepare(): Promise<void> {
    if (this.machine) return;
    const capped = newVariant(variant, { wasmMemory: new WebAssembly.Memory(MEMORY_PAGES) });
    const runtime = (await newQuickJSWASMModuleFromVariant(capped)).newRuntime();
    runtime.setMaxStackSize(STACK_BYTES);
    runtime.setInterruptHandler(() => --this.checksLeft < 0);
    const context = runtime.newContext();
    const invoke = context.unwrapResult(context.evalCode(PRELUDE));
    const load = (file: CodeFile): [string, QuickJSHandle] => {
      const compiled = context.evalCode(wrap(file.text), file.name);
      if (compiled.error) throw faultOf(context, compiled.error, file);
      return [file.name, compiled.value];
    };
    this.machine = { context, invoke, loaders: new Map(this.sources.map(load)) };
  }

  call({ file, name, me, random }: UserCall): ReturnType<UserCode['call']> {
    const [source, loader] = [
      this.sources.find((each) => each.name === file),
      this.machine?.loaders.get(file),
    ];
    if (!this.machine || !source || !loader) throw new Error(`${file} has not been prepared`);
    const { context, invoke } = this.machine;
    const handles = [context.newString(name), context.newString(me)];
    if (random) handles.push(context.newFunction('random', () => context.newNumber(random())));
    this.checksLeft = MAX_INTERRUPT_CHECKS;
    const outcome = context.callFunction(invoke, context.undefined, loader, ...handles);
    for (const handle of handles) handle.dispose();
    this.checksLeft = MAX_INTERRUPT_CHECKS;
    return outcome.error
      ? { failure: faultOf(context, outcome.error, source).message }
      : { result: outcome.value.consume((handle) => context.getString(handle)) };
  }
}
