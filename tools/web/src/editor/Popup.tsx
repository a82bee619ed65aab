import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { Point } from "../graph/graph";
import { keyLabel } from "../ui/shortcuts";

interface Props {
  label: string;
  /** Makes it a small box at this point of the screen, which a click elsewhere closes. */
  at?: Point;
  onClose: () => void;
  children: ReactNode;
}

/** A modal box, which Escape closes. */
export function Popup({ label, at, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (!dialog || !at) return;
    dialog.style.left = `${Math.max(8, Math.min(at.x, innerWidth - dialog.offsetWidth - 8))}px`;
    dialog.style.top = `${Math.max(8, Math.min(at.y, innerHeight - dialog.offsetHeight - 8))}px`;
  }, [at]);
  return (
    <dialog
      ref={ref}
      className={at ? "popup" : "modal"}
      aria-label={label}
      onCancel={onClose}
      onContextMenu={(event) => at && event.preventDefault()}
      onPointerDown={({ target, currentTarget }) => at && target === currentTarget && onClose()}
    >
      {!at && <h2>{label}</h2>}
      {children}
    </dialog>
  );
}

export interface MenuItem {
  label: string;
  keys?: string;
  run: () => unknown;
}

export function Menu({ items, ...props }: Omit<Props, "children"> & { items: MenuItem[] }) {
  return (
    <Popup {...props}>
      <div className="menu">
        {items.map(({ label, keys, run }) => (
          <button
            key={label}
            className="quiet"
            onClick={() => {
              props.onClose();
              run();
            }}
          >
            {label} {keys && <small>{keyLabel(keys)}</small>}
          </button>
        ))}
      </div>
    </Popup>
  );
}
