import { render } from 'preact';
import { Opening } from './frame/opening.tsx';
import { keepFocusInPage } from './page/focus.ts';
import { ignoreDoublePresses } from './page/presses.ts';
import { fitAboveKeyboard } from './page/viewport.ts';
import { loadConfig } from './server/config.ts';

const root = document.querySelector<HTMLElement>('#app')!;
fitAboveKeyboard(root);
keepFocusInPage(root);
ignoreDoublePresses();

render(<Opening />, root);
await loadConfig(() => render(<Opening trouble="서버에 연결할 수 없습니다." />, root));
// Its modules connect as they load, which takes the config.
const { App } = await import('./app.tsx');
render(<App />, root);
