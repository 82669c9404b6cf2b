// Prints the milliseconds from an import to its first result. Node's own start is not counted.

const PROGRAMS = {
  roll: async () => (await import("evenhand")).roll("4d6kh3+2").total,
  odds: async () => (await import("evenhand/full")).odds("4d6kh3+2").expected,
  rpg: async () => new (await import("@dice-roller/rpg-dice-roller")).DiceRoll("4d6kh3+2").total,
};

const start = performance.now();
await PROGRAMS[process.argv[2]]();
const milliseconds = performance.now() - start;
console.log(milliseconds);
