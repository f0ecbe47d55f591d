// Made from spoor.ts by make-javascript.js. See that for what each method does.
var __defProp = Object.defineProperty;
var __defNormalProp = (obj, key, value) => key in obj ? __defProp(obj, key, { enumerable: true, configurable: true, writable: true, value }) : obj[key] = value;
var __publicField = (obj, key, value) => __defNormalProp(obj, typeof key !== "symbol" ? key + "" : key, value);
const OPEN = 1;
const BATCH_CHARACTERS = 64e3;
const MAX_BUFFERED_BYTES = 1e6;
const POLL_MS = 5;
const MAX_CROWD = 1e4;
const PIECE_BYTES = 8192;
function packed({ buffer, byteOffset, byteLength }) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = "";
  for (let at = 0; at < byteLength; at += PIECE_BYTES)
    text += Reflect.apply(String.fromCharCode, void 0, bytes.subarray(at, at + PIECE_BYTES));
  return { f32: btoa(text) };
}
export class Spoor {
  constructor(socket) {
    __publicField(this, "batch", "");
    __publicField(this, "socket");
    __publicField(this, "closed");
    this.socket = socket;
    this.closed = new Promise((resolve) => socket.addEventListener("close", () => resolve()));
  }
  static connect(settings = {}, socket = new WebSocket("ws://127.0.0.1:7667")) {
    return new Promise((resolve, reject) => {
      socket.addEventListener("error", () => reject(new Error('Cannot connect. Is "spoor listen" running?')));
      socket.addEventListener("open", () => {
        socket.send(JSON.stringify({ spoor: settings }));
        resolve(new Spoor(socket));
      });
    });
  }
  /** Lines can then have `nodes`, a list of `NodeChange`, and `tree`, the root's name. */
  declareTree(tree) {
    this.batch += `${JSON.stringify({ tree })}
`;
  }
  write(line) {
    this.batch += `${JSON.stringify(line)}
`;
    if (this.batch.length > BATCH_CHARACTERS) this.send();
  }
  /** Far cheaper than a line for each, above all with positions in a `Float32Array`. */
  writeCrowd(crowd) {
    for (let from = 0; from < crowd.id.length; from += MAX_CROWD) {
      const line = { t: crowd.t };
      for (const [name, value] of Object.entries(crowd)) {
        const part = typeof value === "object" ? value.slice(from, from + MAX_CROWD) : value;
        line[name] = part instanceof Float32Array ? packed(part) : part;
      }
      this.write(line);
    }
  }
  /** Call it once a frame. A game that awaits it is slowed to Spoor's pace; otherwise lines queue in memory. */
  async flush() {
    this.send();
    while (this.socket.readyState === OPEN && this.socket.bufferedAmount > MAX_BUFFERED_BYTES)
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  async close() {
    await this.flush();
    this.socket.close();
    await this.closed;
  }
  send() {
    const { batch } = this;
    this.batch = "";
    if (batch === "") return;
    if (this.socket.readyState !== OPEN) throw new Error("Spoor has stopped listening");
    this.socket.send(batch);
  }
}
