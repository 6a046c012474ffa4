import type { RescueState } from '../rescue/types.js';
import { byId } from './dom.js';

/** Shows a dialog until it is closed, and gives the `value` of the button that closed it. */
function show(id: string): Promise<string> {
  const dialog = byId<HTMLDialogElement>(id);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

export async function askToDiscard(name: string, round: number): Promise<boolean> {
  byId('discard-text').textContent = `“${name}” is in round ${round}. It cannot be brought back.`;
  return (await show('discard')) === 'yes';
}

export async function tellOfOtherTab(): Promise<void> {
  // The question was about a game that is no longer the saved one.
  byId<HTMLDialogElement>('discard').close();
  await show('other-tab');
}

export function showHelp({ goal, rounds, spread }: RescueState): void {
  byId('help-goal').textContent = String(goal);
  byId('help-rounds').textContent = String(rounds);
  byId('help-spread').textContent = String(spread);
  byId('help-door').textContent = String(Math.min(1, spread));
  void show('rules');
}
