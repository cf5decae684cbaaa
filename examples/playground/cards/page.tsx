import { ChessPanel } from './chess';
import { RankPanel } from './rank';

export default function CardsPage() {
  return (
    <>
      <div className="lead">
        <h1>Your artwork, your type.</h1>
        <p>
          Two examples that make pictures on a server. The same code draws them here as you type.
        </p>
      </div>
      <div className="pair cards">
        <RankPanel />
        <ChessPanel />
      </div>
    </>
  );
}
