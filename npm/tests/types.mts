// Only type-checked, against the installed package.

import { load, type SolveReply } from "ddz";

const ddz = await load({ memory: 64 });
const solved: SolveReply = ddz.ask("solve", { hands: ["3KK2", "4AA"], time: 1, lang: "zh" });
export const winner: "landlord" | "peasants" | "unknown" = solved.winner;
export const count: number = ddz.ask("split", { hand: [3, 3, 17] }).count;
const scored = ddz.ask("solve", { hands: ["3", "45"], goal: "margin", handicap: 1, wild: "7" });
export const value: number | null | undefined = scored.value;

// @ts-expect-error There is no such goal.
ddz.ask("solve", { hands: ["3", "4"], goal: "fun" });
// @ts-expect-error There is no such op.
ddz.ask("fly", {});
// @ts-expect-error There is no such field.
ddz.ask("solve", { hands: ["3", "4"], tabel: "5" });
// @ts-expect-error The reply may be a refusal.
ddz.request({ op: "split", hand: "33" }).count;
