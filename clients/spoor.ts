// Sends a game's trace to `spoor listen`. Copy this file into your project: it depends on nothing.
// spoor.js is the same without its types.
// It needs a global WebSocket, as browsers, Deno, Bun and Node 22 have, or one passed in.

export type Position = [x: number, y: number, z?: number];

export interface Candidate {
  name: string;
  score?: number;
  /** Why it could not be chosen. */
  blocked?: string;
  chosen?: boolean;
  /** Such as `guard.ts:42`. */
  source?: string;
}

export type Shape = { color?: string; seconds?: number; category?: string; text?: string } & (
  | { type: 'line' | 'arrow'; from?: Position; to: Position }
  | { type: 'path'; points: Position[] }
  | { type: 'circle'; at?: Position; radius: number }
  | { type: 'cone'; at?: Position; radius: number; angle: number; heading?: number }
  | { type: 'box'; at?: Position; size: Position; heading?: number }
  | { type: 'label'; at?: Position; text: string }
);

export interface TreeNode {
  name: string;
  /** Such as `Selector`. */
  type?: string;
  id?: string | number;
  source?: string;
  children?: TreeNode[];
}

export type NodeChange = [
  node: string | number,
  status: 'idle' | 'running' | 'success' | 'failure' | 'skipped',
  reason?: string,
];

/** One entity at one time. Any other field is kept, and can be plotted and searched. */
export interface Line {
  /** In seconds. */
  t: number;
  id?: string | number;
  x?: number;
  y?: number;
  z?: number;
  heading?: number;
  name?: string;
  group?: string | number;
  state?: string;
  target?: string | number | null;
  moving?: boolean;
  candidates?: Candidate[];
  event?: string | { type: string; text?: string; [fact: string]: unknown };
  shapes?: Shape[];
  [field: string]: unknown;
}

/** Many entities at one time. A list has a value for each id, and anything else holds for all. */
export interface Crowd {
  t: number;
  id: readonly (string | number)[];
  [field: string]: Float32Array | readonly unknown[] | string | number | boolean;
}

export interface Settings {
  title?: string;
  preset?: 'unity' | 'godot' | 'unreal';
  up?: 'y' | 'z';
  handedness?: 'left' | 'right';
  angles?: 'degrees' | 'radians';
  unit?: string;
  unitsPerYard?: number;
  /** Ticks a second. */
  rate?: number;
  /** Seconds of silence after which an entity has left. */
  timeout?: number;
}

/** The part of a WebSocket that is used. */
export interface Socket {
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

const OPEN = 1;
const BATCH_CHARACTERS = 64_000;
const MAX_BUFFERED_BYTES = 1_000_000;
const POLL_MS = 5;
const MAX_CROWD = 10_000;
const PIECE_BYTES = 8192;

function packed({ buffer, byteOffset, byteLength }: Float32Array): { f32: string } {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let at = 0; at < byteLength; at += PIECE_BYTES)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE_BYTES));
  return { f32: btoa(text) };
}

export class Spoor {
  private batch = '';
  private readonly socket: Socket;
  private readonly closed: Promise<void>;

  private constructor(socket: Socket) {
    this.socket = socket;
    this.closed = new Promise((resolve) => socket.addEventListener('close', () => resolve()));
  }

  static connect(
    settings: Settings = {},
    socket: Socket = new WebSocket('ws://127.0.0.1:7667'),
  ): Promise<Spoor> {
    return new Promise((resolve, reject) => {
      socket.addEventListener('error', () => reject(new Error('Cannot connect. Is "spoor listen" running?')));
      socket.addEventListener('open', () => {
        socket.send(JSON.stringify({ spoor: settings }));
        resolve(new Spoor(socket));
      });
    });
  }

  /** Lines can then have `nodes`, a list of `NodeChange`, and `tree`, the root's name. */
  declareTree(tree: TreeNode): void {
    this.batch += `${JSON.stringify({ tree })}\n`;
  }

  write(line: Line): void {
    this.batch += `${JSON.stringify(line)}\n`;
    if (this.batch.length > BATCH_CHARACTERS) this.send();
  }

  /** Far cheaper than a line for each, above all with positions in a `Float32Array`. */
  writeCrowd(crowd: Crowd): void {
    for (let from = 0; from < crowd.id.length; from += MAX_CROWD) {
      const line: Line = { t: crowd.t };
      for (const [name, value] of Object.entries(crowd)) {
        const part = typeof value === 'object' ? value.slice(from, from + MAX_CROWD) : value;
        line[name] = part instanceof Float32Array ? packed(part) : part;
      }
      this.write(line);
    }
  }

  /** Call it once a frame. A game that awaits it is slowed to Spoor's pace; otherwise lines queue in memory. */
  async flush(): Promise<void> {
    this.send();
    while (this.socket.readyState === OPEN && this.socket.bufferedAmount > MAX_BUFFERED_BYTES)
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }

  async close(): Promise<void> {
    await this.flush();
    this.socket.close();
    await this.closed;
  }

  private send(): void {
    const { batch } = this;
    this.batch = '';
    if (batch === '') return;
    if (this.socket.readyState !== OPEN) throw new Error('Spoor has stopped listening');
    this.socket.send(batch);
  }
}
