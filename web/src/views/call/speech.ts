// Names said aloud.

/** A voice that runs on the device. The others would send the names to a server. */
export function localVoice(): SpeechSynthesisVoice | undefined {
  const voices =
    globalThis.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const language = navigator.language.slice(0, 2);
  return (
    voices.find((voice) => voice.default) ??
    voices.find((voice) => voice.lang.startsWith(language)) ??
    voices[0]
  );
}

/** Tells whether the device has a voice to say it with. */
export function say(words: string): boolean {
  const voice = localVoice();
  if (!voice) return false;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
  return true;
}
