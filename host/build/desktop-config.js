// electron-builder's configuration. docs/install.md says what each target is for.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { makeLinuxPackages } from './linux-packages.js';
import { NOTICES_FILE } from './notices.js';

const FIRST_WITH_FILE_PROTOCOL_FUSE = 29;
const AUTHORS = 'The Spoor contributors';
const ICON = 'renderer/base/icon.svg';
/** `spoor` is the command line. */
const LINUX_NAME = 'spoor-desktop';
/** SQL, YAML and CSV stay with the user's editor. */
const FILE_TYPES = [
  { ext: 'spoor', name: 'Spoor recording', mimeType: 'application/x-spoor' },
  { ext: 'aimesh_ngrid', name: 'Navigation grid', mimeType: 'application/x-aimesh-ngrid' },
  { ext: 'mmtile', name: 'Navmesh tile', mimeType: 'application/x-mmtile' },
];

const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
/** @type {string} */
const electronVersion = electronDist
  ? readFileSync(join(electronDist, 'version'), 'utf8').trim().replace(/^v/, '')
  : createRequire(import.meta.url)('electron/package.json').version;

/** @satisfies {import('electron-builder').Configuration} */
const configuration = {
  appId: 'spoor.desktop-app',
  artifactName: 'Spoor-${version}-${os}-${arch}.${ext}',
  directories: { output: 'release' },
  icon: ICON,
  electronDist,
  electronVersion,
  // Without this, the builds would carry an updater's address.
  publish: null,

  files: [
    'dist',
    '!dist/{cli,library,bench,fuzz}.cjs*',
    'recordings',
    '!recordings/**/*.ts',
    '!recordings/{format,revision}-*',
  ],
  extraResources: [
    { from: 'LICENSE', to: 'LICENSE.txt' },
    { from: `dist/${NOTICES_FILE}`, to: NOTICES_FILE },
  ],
  // The bundles hold every package. The one dependency, Electron, is for those who install with npm.
  beforeBuild: async () => false,
  extraMetadata: { dependencies: null, author: { name: AUTHORS }, desktopName: 'spoor-desktop.desktop' },

  electronFuses: {
    runAsNode: false,
    // Spoor has no cookies, and on a Mac the key would cost a keychain prompt with each build that has no certificate.
    enableCookieEncryption: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    ...(Number.parseInt(electronVersion) >= FIRST_WITH_FILE_PROTOCOL_FUSE && {
      grantFileProtocolExtraPrivileges: false,
    }),
  },

  fileAssociations: FILE_TYPES.map((type) => ({ ...type, description: type.name, role: 'Viewer' })),

  linux: { target: 'dir', executableName: LINUX_NAME },
  afterAllArtifactBuild({ outDir }) {
    if (process.platform === 'linux' && !process.argv.includes('--dir')) {
      const { version, description } = createRequire(import.meta.url)('../../package.json');
      const about = {
        name: LINUX_NAME,
        version,
        description,
        maintainer: AUTHORS,
        icon: ICON,
        types: FILE_TYPES,
      };
      makeLinuxPackages(
        join(outDir, `linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`),
        about,
      );
    }
    return [];
  },
  win: { target: ['nsis', 'zip'], requestedExecutionLevel: 'asInvoker' },
  // electron-builder supports file associations only in an installation for all users.
  nsis: { oneClick: false, perMachine: true, differentialPackage: false },
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    // Apple silicon runs nothing unsigned, and the hardened runtime refuses an ad hoc signature's libraries.
    identity: '-',
    hardenedRuntime: false,
  },
  dmg: { writeUpdateInfo: false },
};

export default configuration;
