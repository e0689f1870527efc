/** The keys of the reactions that a seat may send. */
export const REACTIONS = [
  "hello",
  "good_luck",
  "well_played",
  "thanks",
  "oops",
  "wow",
  "laugh",
  "thinking",
  "hurry",
  "good_game",
] as const;

export type Reaction = (typeof REACTIONS)[number];
