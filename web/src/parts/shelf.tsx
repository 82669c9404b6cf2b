// The stored circles or ledgers, to choose among.

import type { StoredFile } from "../store";

interface ShelfProps {
  label: string;
  files: StoredFile[];
  /** The id of the one that is open. With none, a new one is being made. */
  chosen: string | undefined;
  onChoose: (id: string | undefined) => void;
}

export function Shelf({ label, files, chosen, onChoose }: ShelfProps) {
  return files.length === 0 ? null : (
    <div class="row" role="group" aria-label={label}>
      {[...files, { id: undefined, title: "+ New" }].map(({ id, title }) => (
        <button
          key={id}
          type="button"
          class="chip"
          aria-pressed={id === chosen}
          onClick={() => onChoose(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
