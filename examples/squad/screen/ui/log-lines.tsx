import type { Line } from '../play/narrate.js';

/** The style sheet keeps it scrolled to the newest line. */
export const LogLines = ({ lines }: { lines: readonly Line[] }) => (
  <div className="lines" role="log" tabIndex={0}>
    <ol>
      {lines.map(({ text, tone }, index) => (
        <li key={index} className={tone}>
          {text}
        </li>
      ))}
    </ol>
  </div>
);

/** The newest lines, for a screen with no room for the log. */
export const Ticker = ({ lines, onOpen }: { lines: readonly Line[]; onOpen: () => void }) => (
  <button className="ticker" onClick={onOpen}>
    <b>Log</b>
    <span aria-live="polite">
      {lines.slice(-2).map(({ text, tone }, index) => (
        <span key={index} className={tone}>
          {text}{' '}
        </span>
      ))}
    </span>
  </button>
);
