// The tar.gz and the deb, made of the unpacked application with tar and dpkg-deb. electron-builder's own targets
// download their tools.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';

const HOME = '/opt/Spoor';
const DEPENDS =
  'libgtk-3-0, libnss3, libasound2, libgbm1, libxss1, libxtst6, libatspi2.0-0, libgl1, libegl1, xdg-utils';

/** Ubuntu 24.04 lets only a program with a profile make the user namespace that Chromium's sandbox needs. */
const profileFor = (/** @type {string} */ name) => `abi <abi/4.0>,
include <tunables/global>

profile "${name}" "${HOME}/${name}" flags=(unconfined) {
  userns,
}
`;

/** An older AppArmor cannot read the profile, and needs none. */
const afterInstall = (/** @type {string} */ name) => `#!/bin/sh
if apparmor_parser --skip-kernel-load --quiet ${HOME}/apparmor-profile >/dev/null 2>&1; then
  cp ${HOME}/apparmor-profile /etc/apparmor.d/${name}
  apparmor_parser --replace /etc/apparmor.d/${name} || true
fi
`;

/**
 * @typedef {{ ext: string, name: string, mimeType: string }} FileType
 * @typedef {{ name: string, version: string, description: string, maintainer: string, icon: string, types: FileType[] }} About
 */

/** @type {(unpacked: string, output: string, about: About) => void} */
function makeDeb(unpacked, output, { name, version, description, maintainer, icon, types }) {
  const root = mkdtempSync(`${output}.`);
  /** @type {(path: string, content: string, mode?: number) => void} */
  const put = (path, content, mode = 0o644) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content, { mode });
  };
  try {
    chmodSync(root, 0o755);
    cpSync(unpacked, join(root, HOME), { recursive: true, verbatimSymlinks: true });
    // The sandbox's helper, for a system without user namespaces.
    chmodSync(join(root, HOME, 'chrome-sandbox'), 0o4755);
    mkdirSync(join(root, 'usr/bin'), { recursive: true });
    symlinkSync(`${HOME}/${name}`, join(root, 'usr/bin', name));
    put(`${HOME}/apparmor-profile`, profileFor(name));
    put(`usr/share/icons/hicolor/scalable/apps/${name}.svg`, readFileSync(icon, 'utf8'));
    put(
      `usr/share/applications/${name}.desktop`,
      `[Desktop Entry]\nType=Application\nName=Spoor\nComment=${description}\nExec=${name} %F\nIcon=${name}\nCategories=Development;\nMimeType=${types.map(({ mimeType }) => `${mimeType};`).join('')}\n`,
    );
    const entries = types.map(
      (type) =>
        `<mime-type type="${type.mimeType}"><comment>${type.name}</comment><glob pattern="*.${type.ext}"/></mime-type>\n`,
    );
    put(
      `usr/share/mime/packages/${name}.xml`,
      `<?xml version="1.0"?>\n<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n${entries.join('')}</mime-info>\n`,
    );
    const architecture = execFileSync('dpkg', ['--print-architecture'], { encoding: 'utf8' }).trim();
    put(
      'DEBIAN/control',
      `Package: ${name}\nVersion: ${version}\nArchitecture: ${architecture}\nMaintainer: ${maintainer}\nSection: devel\nPriority: optional\nDepends: ${DEPENDS}\nDescription: ${description}\n`,
    );
    put('DEBIAN/postinst', afterInstall(name), 0o755);
    put('DEBIAN/postrm', `#!/bin/sh\nrm -f /etc/apparmor.d/${name}\n`, 0o755);
    execFileSync('dpkg-deb', ['--root-owner-group', '-Zxz', '-z2', '--build', root, output], {
      stdio: 'inherit',
    });
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** Writes both beside the unpacked folder. */
export function makeLinuxPackages(/** @type {string} */ unpacked, /** @type {About} */ about) {
  const [folder, stem] = [dirname(unpacked), `Spoor-${about.version}-linux-${process.arch}`];
  const renaming = `--transform=s|^${basename(unpacked)}|${stem}|S`;
  execFileSync('tar', ['-czf', `${stem}.tar.gz`, '--owner=0', '--group=0', renaming, basename(unpacked)], {
    cwd: folder,
    stdio: 'inherit',
  });
  makeDeb(unpacked, join(folder, `${stem}.deb`), about);
}
