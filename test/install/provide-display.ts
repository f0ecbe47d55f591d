import { startDisplay } from '../support/find-browsers.ts';

export default async function setup({ provide }) {
  const { name, server } = await startDisplay();
  if (!name) throw new Error('The install tests need a display, or Xvfb.');
  provide('browsers', { display: name });
  return () => void server?.kill();
}
