// The cards of a task, and which of them comes next.

import type { ComponentChildren } from "preact";

/** After each thing that a person does, the steps that could follow, most pressing first. */
const NEXT = {
  wrote: ["To post"],
  read: ["Crossed posts", "Out of date", "To sign", "Draws"],
  previewed: ["Preview"],
};

export type Moment = keyof typeof NEXT;

export function focusNextStep(moment: Moment): void {
  const step = NEXT[moment]
    .map((label) => document.querySelector<HTMLElement>(`.step[aria-label="${label}"]`))
    .find(Boolean);
  step?.focus({ preventScroll: true });
  step?.scrollIntoView({ block: "start" });
}

interface StepProps {
  label: string;
  heading: string;
  children: ComponentChildren;
}

export function Step({ label, heading, children }: StepProps) {
  return (
    <section class="card stack step" aria-label={label} tabIndex={-1}>
      <h2>{heading}</h2>
      {children}
    </section>
  );
}
