// Ways in and out of the page: files and the clipboard.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Fields, fitsInLink, isOnDisk, linkTo } from "../address";

export function saveFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  // Some browsers read the address only after the person has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** The library decodes the bytes, so that a file reads here as it does in the command. */
export const bytesOf = async (file: File): Promise<Uint8Array> =>
  new Uint8Array(await file.arrayBuffer());

/** For a reader that takes only text. In Firefox, `file.text()` would misread UTF-16. */
export const decoded = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });

export function OpenButton({
  onOpen,
  children,
}: {
  onOpen: (file: File) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="button">
      {children}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // Otherwise the same file could not be opened twice.
          input.value = "";
          if (file) onOpen(file);
        }}
      />
    </label>
  );
}

/** Copies `text`. Where the browser forbids that, it shows the text. */
export function CopyButton({ text, children }: { text: string; children: ComponentChildren }) {
  const [isCopied, setCopied] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      prompt("Copy this:", text);
    }
  };
  return (
    <button type="button" onClick={copy} aria-live="polite">
      {isCopied ? "Copied" : children}
    </button>
  );
}

/** Copies a link with these fields, and says how it is used where that is not plain. */
export function LinkButton({
  fields,
  children = "Copy link",
}: {
  fields: Fields;
  children?: ComponentChildren;
}) {
  const [wasPressed, setPressed] = useState(false);
  if (!fitsInLink(fields)) return <small>This is too long for a link. Save it as a file.</small>;
  return (
    <>
      <span onClick={() => setPressed(true)} role="presentation">
        <CopyButton text={linkTo(fields)}>{children}</CopyButton>
      </span>
      {wasPressed && isOnDisk() && (
        <small role="status">
          This page is a file on your device, so others cannot tap this link. They paste it into
          Check, in their own copy of the page.
        </small>
      )}
    </>
  );
}
