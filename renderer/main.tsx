import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { handleKey } from './keys.ts';
import { followService } from './state/follow-service.ts';
import { useApp } from './state/store.ts';
import './no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/review.css';
import './styles/hand-off.css';

followService();
window.desktop?.onCommand((dialog) => useApp.setState({ dialog }));
window.addEventListener('keydown', handleKey);
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
