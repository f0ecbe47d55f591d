import { heightFiles } from '../../core/ground/layers/export-heights.ts';
import { download } from '../service/files.ts';
import { useSession } from './session.ts';
import { useView } from './view.ts';

export function savePicture(): void {
  const { scene } = useView.getState();
  scene?.picture().toBlob((png) => png && download('view.png', png));
}

export function saveHeights(extension: 'png' | 'tif' | 'raw'): void {
  const ground = useSession.getState().replay?.ground;
  for (const { name, bytes } of (ground && heightFiles(ground, `heights.${extension}`)) ?? [])
    download(name, bytes);
}
