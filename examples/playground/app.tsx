import { lazy, Suspense, useEffect, useRef, useSyncExternalStore, type MouseEvent } from 'react';
import { DotsPage } from './dots/page';
import { FramebufferPage } from './framebuffer/page';
import logo from './logo.svg';
import { BLOCKS, MAZE, PONG, SNAKE } from './play/games';
import { PlayPage } from './play/page';

// The chess rules, the font engine and the fonts are fetched only for the page that uses them.
const CardsPage = lazy(() => import('./cards/page').catch(() => ({ default: NotLoaded })));
const NotLoaded = () => <p role="alert">This page could not be loaded. Reload to try again.</p>;

const PAGES = [
  { hash: '#snake', title: 'Snake', page: <PlayPage {...SNAKE} /> },
  { hash: '#blocks', title: 'Blocks', page: <PlayPage {...BLOCKS} /> },
  { hash: '#pong', title: 'Pong', page: <PlayPage {...PONG} /> },
  { hash: '#maze', title: 'Maze', page: <PlayPage {...MAZE} /> },
  { hash: '#framebuffer', title: 'Framebuffer', page: <FramebufferPage /> },
  { hash: '#dots', title: 'Dots', page: <DotsPage /> },
  { hash: '#cards', title: 'Cards', page: <CardsPage /> },
];

const NOT_FOUND = {
  hash: undefined,
  title: 'No such page',
  page: (
    <div className="lead">
      <h1>No such page.</h1>
      <p>Choose one of those above.</p>
    </div>
  ),
};

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** A control that kept the focus after a click would take Space and Enter from the game. */
function dropFocus({ detail, target }: MouseEvent): void {
  if (detail > 0) (target as Element).closest<HTMLElement>('button, [type=checkbox]')?.blur();
}

export function App() {
  const wanted = useSyncExternalStore(onHashChange, () => location.hash.toLowerCase());
  const current = wanted ? (PAGES.find(({ hash }) => hash === wanted) ?? NOT_FOUND) : PAGES[0];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${current.title} · sceneprint playground`;
  }, [current]);

  return (
    <div className="app" onClick={dropFocus}>
      <header className="masthead">
        <p className="brand">
          <img src={logo} alt="" width={24} height={24} />
          sceneprint <span>playground</span>
        </p>
        <nav>
          {PAGES.map(({ hash, title }) => (
            <a
              key={hash}
              href={hash}
              aria-current={hash === current.hash ? 'page' : undefined}
              onClick={() => main.current!.focus({ preventScroll: true })}
            >
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} aria-label={current.title}>
        <Suspense key={current.title} fallback="Loading…">
          {current.page}
        </Suspense>
      </main>
    </div>
  );
}
