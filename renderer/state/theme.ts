import type { Request } from '../../host/api/api.ts';
import { setPanelInk } from '../base/colours.ts';
import { showError } from '../base/error.ts';
import { service } from '../service/connection.ts';
import { useSession } from './session.ts';
import { createStore } from './store.ts';

export const useTheme = createStore<{ theme: 'light' | 'dark' }>({ theme: 'dark' });

const prefersLight = matchMedia('(prefers-color-scheme: light)');

export const setTheme = (theme: Request<'setAppearance'>['theme']): void =>
  void service.call('setAppearance', { theme }).catch(showError);

export function followTheme(): void {
  const apply = (): void => {
    const { status } = useSession.getState();
    const { theme: shown } = useTheme.getState();
    const wanted = status?.preferences?.theme ?? 'system';
    const theme = wanted === 'system' ? (prefersLight.matches ? 'light' : 'dark') : wanted;
    if (theme === shown) return;
    document.documentElement.dataset.theme = theme;
    setPanelInk(theme);
    useTheme.setState({ theme });
  };
  prefersLight.addEventListener('change', apply);
  useSession.subscribe(apply);
  apply();
}
