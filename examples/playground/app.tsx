import { Fragment, useSyncExternalStore } from 'react';
import { DotsPage } from './dots/page';
import { FramebufferPage } from './framebuffer/page';
import logo from './logo.svg';
import { BLOCKS, MAZE, PONG, SNAKE } from './play/games';
import { PlayPage } from './play/page';

const PAGES = [
  { hash: '#snake', title: 'Snake', page: <PlayPage {...SNAKE} /> },
  { hash: '#blocks', title: 'Blocks', page: <PlayPage {...BLOCKS} /> },
  { hash: '#pong', title: 'Pong', page: <PlayPage {...PONG} /> },
  { hash: '#maze', title: 'Maze', page: <PlayPage {...MAZE} /> },
  { hash: '#framebuffer', title: 'Framebuffer', page: <FramebufferPage /> },
  { hash: '#dots', title: 'Dots', page: <DotsPage /> },
];

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

export function App() {
  const wanted = useSyncExternalStore(onHashChange, () => location.hash);
  const current = PAGES.find(({ hash }) => hash === wanted) ?? PAGES[0];
  return (
    // A button or link that kept the focus after a click would take Space and Enter from the game.
    <div
      className="app"
      onClick={({ detail, target }) =>
        detail > 0 && (target as Element).closest<HTMLElement>('a, button')?.blur()
      }
    >
      <header className="masthead">
        <p className="brand">
          <img src={logo} alt="" width={24} height={24} />
          sceneprint <span>playground</span>
        </p>
        <nav>
          {PAGES.map(({ hash, title }) => (
            <a key={hash} href={hash} aria-current={hash === current.hash ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <Fragment key={current.hash}>{current.page}</Fragment>
    </div>
  );
}
