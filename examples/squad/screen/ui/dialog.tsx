import { useEffect, useRef, type ReactNode } from 'react';
import { Icon } from './icons.js';

interface Props {
  title: string;
  className?: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
  children: ReactNode;
}

export function Dialog({ title, className, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const [dialog, opener] = [ref.current!, document.activeElement as HTMLElement];
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first]')?.focus();
    return () => {
      dialog.close();
      opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      className={className}
      aria-label={title}
      closedby={onClose ? 'closerequest' : 'none'}
      onCancel={(event) => (onClose ? onClose() : event.preventDefault())}
    >
      <header>
        <h2>{title}</h2>
        {onClose && (
          <button className="quiet" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </header>
      {children}
    </dialog>
  );
}

export interface Question {
  title: string;
  text: string;
  yes: string;
  onYes: () => void;
}

/** Asks before something is lost. The focus starts on the answer that keeps it. */
export function Confirm({ title, text, yes, onYes, onClose }: Question & { onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <footer>
        <button data-first onClick={onClose}>
          Cancel
        </button>
        <button
          className="danger"
          onClick={() => {
            onClose();
            onYes();
          }}
        >
          {yes}
        </button>
      </footer>
    </Dialog>
  );
}
