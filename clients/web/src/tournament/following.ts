// Keeps up with an event, and with the results of one of its rounds.

import { useEffect, useState } from "preact/hooks";
import { hasEnded, type TournamentView } from "varaq";
import { GameStatus, type RoundResults, type Tournament } from "varaq/v1";
import { client, connection } from "../service.js";

/** Fifty tables report in bursts, and every viewer would fetch the whole event for each report. */
const REST_MS = 400;
/**
 * A browser has six HTTP connections to a host, for all its tabs and frames, and a call that waits
 * holds one. So only the page that has the focus waits, and the others ask this often.
 */
const POLL_MS = 3000;
const WAIT_MS = 30_000;

export function useTournament(token: string) {
  const [followed, setFollowed] = useState<{ view?: TournamentView; failure?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const following = new AbortController();
    const { signal } = following;
    async function follow() {
      const event = client.tournament(token);
      let view = await event.get({ signal });
      setFollowed({ view });
      while (!hasEnded(view.tournament)) {
        const waitMs = document.hasFocus() ? WAIT_MS : undefined;
        await new Promise((resolve) => setTimeout(resolve, waitMs ? REST_MS : POLL_MS));
        const afterVersion = view.tournament.version;
        view = await event.get({ afterVersion, waitMs, signal });
        if (view.tournament.version !== afterVersion) setFollowed({ view });
      }
    }
    follow().catch((failure) => signal.aborted || setFollowed({ failure }));
    // Following anew begins with a call that does not wait, and so shows at once that the service
    // is back. A waiting call that is merely retried says nothing until the event changes.
    const restart = () => setAttempt(attempt + 1);
    for (const change of ["online", "focus", "blur"]) addEventListener(change, restart, { signal });
    const unwatch = connection.watch(() => connection.value === "reconnecting" && restart());
    return () => {
      unwatch();
      following.abort();
    };
  }, [token, attempt]);
  return followed;
}

export function isClosed(tournament: Tournament, round: number): boolean {
  return round < tournament.round || hasEnded(tournament);
}

/** How many of a round's boards every table has finished. */
export function boardsShown({ round, tables, boardsPerRound }: Tournament, wanted: number): number {
  const playing = wanted < round ? [] : tables.filter(({ status }) => status === GameStatus.ACTIVE);
  return Math.min(boardsPerRound, ...playing.map(({ boardsPlayed }) => boardsPlayed));
}

/** Fetched again only when another board is shown or the round closes. None before it begins. */
export function useResults(token: string, tournament: Tournament, round: number) {
  const [got, setGot] = useState<{ round: number; results?: RoundResults; failure?: unknown }>();
  const hasBegun = round <= tournament.round;
  useEffect(() => {
    if (!hasBegun) return;
    const fetching = new AbortController();
    const { signal } = fetching;
    client
      .tournament(token)
      .results(round, { signal })
      .then(
        (results) => setGot({ round, results }),
        (failure) => signal.aborted || setGot({ round, failure }),
      );
    return () => fetching.abort();
  }, [token, round, hasBegun, isClosed(tournament, round), boardsShown(tournament, round)]);
  return got?.round === round ? got : { round };
}
