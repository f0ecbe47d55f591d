import type { Request } from '../../host/service/api.ts';
import { setPanelInk } from '../colours.ts';
import { service } from '../service/connection.ts';
import { showError, useApp } from './store.ts';

const prefersLight = matchMedia('(prefers-color-scheme: light)');

export const setTheme = (theme: Request<'setAppearance'>['theme']): void =>
  void service.call('setAppearance', { theme }).catch(showError);

export function followTheme(): void {
  const apply = (): void => {
    const { status, theme: shown } = useApp.getState();
    const wanted = status?.preferences?.theme ?? 'system';
    const theme = wanted === 'system' ? (prefersLight.matches ? 'light' : 'dark') : wanted;
    if (theme === shown) return;
    document.documentElement.dataset.theme = theme;
    setPanelInk(theme);
    useApp.setState({ theme });
  };
  prefersLight.addEventListener('change', apply);
  useApp.subscribe(apply);
  apply();
}
