import { ServiceClient } from '../../host/api/client.ts';
import { type DesktopBridge, SERVICE_PORT } from '../../host/api/desktop-bridge.ts';
import type { Status } from '../../host/api/status.ts';

declare global {
  interface Window {
    desktop?: DesktopBridge;
  }
}

let send: (bytes: Uint8Array<ArrayBuffer>) => void = () => undefined;
let hearStatus: (status: Status) => void = () => undefined;

/** Nothing is asked of it before its first status arrives. */
export const service = new ServiceClient(
  (bytes) => send(bytes),
  (status) => hearStatus(status),
);

function connectToPort(desktop: DesktopBridge): void {
  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== window || data !== SERVICE_PORT) return;
    send = (bytes) => port.postMessage(bytes);
    port.addEventListener('message', (event: MessageEvent<Uint8Array>) => service.receive(event.data));
    port.start();
  });
  desktop.connect();
}

function connectToSocket(onLost: () => void): void {
  const socket = new WebSocket(new URL('service', location.href).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  send = (bytes) => socket.send(bytes);
  socket.addEventListener('message', (event: MessageEvent<ArrayBuffer>) =>
    service.receive(new Uint8Array(event.data)),
  );
  socket.addEventListener('close', onLost);
}

export function connect(onStatus: (status: Status) => void, onLost: () => void): void {
  hearStatus = onStatus;
  if (window.desktop) connectToPort(window.desktop);
  else connectToSocket(onLost);
}
