// Work in progress, as a view sees it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Failure, failureOf } from "./failure";
import { type Control, type Input, type Output, run } from "./run";
import type { Tasks } from "./serve";

const DOUBLE_CLICK_MILLISECONDS = 500;

export interface Work {
  isBusy: boolean;
  /** The share done, where the work tells it. */
  progress?: number;
  failure?: Failure;
  stop: () => void;
}

export interface Action extends Work {
  /** Does this once the earlier ones have ended, so that no tap is lost or overtaken. */
  start: (action: (control: Control) => Promise<unknown>) => void;
  /** Does something that cannot be undone. A press while it works, or just after, is the same press. */
  once: Action["start"];
}

/** Work that a person sets off. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Work, "stop">>({ isBusy: false });
  const queue = useRef({ last: Promise.resolve(), stopper: new AbortController() }).current;
  const press = useRef({ isWorking: false, at: -Infinity }).current;
  const stop = () => {
    queue.stopper.abort();
    queue.stopper = new AbortController();
  };
  const start: Action["start"] = (action) => {
    const { signal } = queue.stopper;
    queue.last = queue.last.then(async () => {
      setState({ isBusy: true });
      try {
        await action({ signal, onProgress: (progress) => setState({ isBusy: true, progress }) });
        setState({ isBusy: false });
      } catch (error) {
        setState({ isBusy: false, failure: failureOf(error) });
      }
    });
  };
  const once: Action["once"] = (action) => {
    if (press.isWorking || performance.now() - press.at < DOUBLE_CLICK_MILLISECONDS) return;
    Object.assign(press, { isWorking: true, at: performance.now() });
    start((control) => action(control).finally(() => (press.isWorking = false)));
  };
  return { ...state, start, once, stop };
}

/**
 * A task's result for the latest input, or none for no input. The last result stays while the next
 * is worked out, with `isBusy` set. `pause` is how many milliseconds to wait for more typing.
 */
export function useTask<Name extends keyof Tasks>(
  name: Name,
  input: Input<Name> | undefined,
  pause = 0,
): Work & { result?: Output<Name> } {
  const key = JSON.stringify(input);
  const [state, setState] = useState<{ key?: string; result?: Output<Name>; failure?: Failure }>(
    {},
  );
  const [progress, setProgress] = useState<number>();
  const stopper = useRef(new AbortController());
  // A plain effect would start the work only once the next frame is drawn.
  useLayoutEffect(() => {
    if (input === undefined) return setState({});
    let isWanted = true;
    const { signal } = (stopper.current = new AbortController());
    const start = () =>
      run(name, input, { signal, onProgress: setProgress }).then(
        (result) => isWanted && setState({ key, result }),
        (failure: Failure) => isWanted && setState({ key, failure }),
      );
    setProgress(undefined);
    const timer = setTimeout(start, pause);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      stopper.current.abort();
    };
  }, [key]);
  const stop = () => stopper.current.abort();
  if (input === undefined) return { isBusy: false, stop };
  const isBusy = state.key !== key;
  return {
    isBusy,
    progress,
    result: state.result,
    failure: isBusy ? undefined : state.failure,
    stop,
  };
}
