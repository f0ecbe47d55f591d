// Third-party notices, made from the files that went into the bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

/** Each lets an MIT program carry the work, so long as its notice comes along. */
const COMPATIBLE = [
  'MIT',
  'ISC',
  'CC0-1.0',
  '0BSD',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'Apache-2.0',
  'Zlib',
  'OFL-1.1',
];

/** Works that packages compile in without their notices. The texts are in licences/. */
const COMPILED_WORKS = {
  detour: 'Recast and Detour (Zlib)',
  emscripten: 'Emscripten (MIT)',
  lua: 'Lua 5.1 (MIT)',
  musl: 'musl (MIT)',
  zstd: 'Zstandard (BSD-3-Clause)',
};

/** @type {Record<string, (keyof typeof COMPILED_WORKS)[] | undefined>} */
const WORKS_IN_WEBASSEMBLY = {
  '@bokuweb/zstd-wasm': ['zstd', 'emscripten', 'musl'],
  // Its own licence file holds that of QuickJS.
  '@jitl/quickjs-wasmfile-release-sync': ['emscripten', 'musl'],
  '@recast-navigation/wasm': ['detour', 'emscripten', 'musl'],
  geotiff: ['zstd', 'emscripten', 'musl'],
  'wasmoon-lua5.1': ['lua', 'emscripten', 'musl'],
  zstddec: ['zstd', 'emscripten', 'musl'],
};

/** How a module starts: as bytes, and in Base64. */
const WEBASSEMBLY_MARKS = ['\0asm', 'AGFzbQ'];
const RULE = '='.repeat(80);

/** @type {(path: string | URL) => string} */
const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n').trim();

/** @type {(heading: string, text: string) => string} */
const section = (heading, text) => `${RULE}\n${heading}\n${RULE}\n\n${text}\n`;

/** @type {(file: string) => boolean} */
function holdsWebAssembly(file) {
  const bytes = readFileSync(file);
  return WEBASSEMBLY_MARKS.some((mark) => bytes.includes(mark));
}

/** @type {(files: Iterable<string>) => Map<string, string[]>} */
function byPackageFolder(files) {
  const folders = new Map();
  for (const file of files) {
    const folder = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0].replaceAll('\\', '/');
    if (folder) folders.set(folder, [...(folders.get(folder) ?? []), file]);
  }
  return folders;
}

/** @type {(folder: string, name: string, licence: string) => string} */
function licenceText(folder, name, licence) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length > 0) return files.map((file) => readText(join(folder, file))).join('\n\n');
  if (licence === 'Apache-2.0')
    return `The authors of ${name} declare this licence, and ship no text of it:\n\n${readText(new URL('licences/apache.txt', import.meta.url))}`;
  if (licence !== 'MIT') throw new Error(`${name} is bundled, but has no licence file.`);
  const mit = readText(new URL('../../LICENSE', import.meta.url));
  const terms = mit.slice(mit.indexOf('Permission'));
  return `The authors of ${name} declare the MIT licence, and ship no text of it. Its terms are:\n\n${terms}`;
}

/** @type {(folder: string, files: string[]) => { name: string, notice: string }} */
function describePackage(folder, files) {
  /** @type {{ name: string, version: string, license: string }} */
  const { name, version, license } = JSON.parse(readText(join(folder, 'package.json')));
  if (
    !String(license)
      .replaceAll(/[()]/g, '')
      .split(' AND ')
      .every((part) => COMPATIBLE.includes(part))
  )
    throw new Error(`${name} is bundled, but its licence (${license}) is not known to suit MIT.`);
  if (!WORKS_IN_WEBASSEMBLY[name] && files.some(holdsWebAssembly))
    throw new Error(`${name} holds WebAssembly. List what is compiled into it in host/build/notices.js.`);
  return { name, notice: section(`${name} ${version} (${license})`, licenceText(folder, name, license)) };
}

/**
 * Throws on a package that Spoor may not ship, or whose notice would be incomplete.
 * @param {Iterable<string>} bundledFiles
 */
export function noticesFor(bundledFiles) {
  const packages = [...byPackageFolder(bundledFiles)].map(([folder, files]) =>
    describePackage(folder, files),
  );
  const works = Object.entries(COMPILED_WORKS).flatMap(([work, title]) => {
    const names = packages.map(({ name }) => name);
    const holders = names.filter((name) => WORKS_IN_WEBASSEMBLY[name]?.some((held) => held === work)).sort();
    const text = readText(new URL(`licences/${work}.txt`, import.meta.url));
    return holders.length > 0 ? section(`${title}, compiled into ${holders.join(', ')}`, text) : [];
  });
  const opening = `Spoor includes the works below, each under its own licence.
The desktop builds also include Electron and Chromium: see LICENSE.electron.txt and LICENSES.chromium.html.\n`;
  return [opening, ...new Set(packages.map(({ notice }) => notice).sort()), ...works].join('\n');
}
