// The run of games against the bots, which is stored so that a reload keeps it.

import { gameOf, problemOf } from "../engine/queries";
import type { Bidding, GameState } from "../engine/types";
import { recallObject, rememberObject } from "../state/storage";

const KEY = "match-1";

/** The user's number among the players. */
export const YOU = 0;

export interface Match {
  level: number;
  bidding: Bidding;
  showsCounter: boolean;
  /** The current or last game, in a record's one-line form. */
  record: string | null;
  /** By player, over the finished games. */
  totals: number[];
  games: number;
  wins: number;
}

export const NO_SCORE = { totals: [0, 0, 0], games: 0, wins: 0 };
const FIRST: Match = {
  level: 3,
  bidding: "one-round",
  showsCounter: true,
  record: null,
  ...NO_SCORE,
};

export function storedMatch(): Match {
  const match = recallObject(KEY, FIRST);
  const { record } = match;
  return record !== null && problemOf(() => gameOf(record)) ? { ...match, record: null } : match;
}

export function storeMatch(match: Match): void {
  rememberObject(KEY, match);
}

export function hasGameInProgress(): boolean {
  const { record } = storedMatch();
  return record !== null && gameOf(record).player !== null;
}

/** The match after a step in its game. Only the last step scores. */
export function advance(match: Match, { record, scores, winner }: GameState): Match {
  if (!scores || !winner) return { ...match, record };
  const totals = match.totals.map((total, player) => total + (scores[player] ?? 0));
  const wins = match.wins + ((scores[YOU] ?? 0) > 0 ? 1 : 0);
  return { ...match, record, totals, wins, games: match.games + 1 };
}
