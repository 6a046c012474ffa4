import { useKeys } from './gestures.js';
import { Icon, type IconName } from './icons.js';

interface Tool {
  name: string;
  icon: IconName;
  key: string;
  badge?: string;
  isOn?: boolean;
  /** Absent while it cannot be used. */
  run: (() => void) | undefined;
}

export function Tools({ tools: given }: { tools: (Tool | undefined)[] }) {
  const tools = given.filter((tool) => tool !== undefined);
  useKeys(Object.fromEntries(tools.map(({ key, run }) => [key, run])));
  return (
    <nav className="tools" aria-label="Tools">
      {tools.map(({ name, icon, key, badge, isOn, run }) => (
        <button
          key={key}
          className="quiet"
          aria-label={name}
          aria-pressed={isOn}
          aria-keyshortcuts={key}
          title={`${name} (${key.toUpperCase()})`}
          disabled={!run}
          onClick={run}
        >
          <Icon name={icon} />
          {badge ? <b>{badge}</b> : <span>{name}</span>}
        </button>
      ))}
    </nav>
  );
}
