// The JSON of a game. src/model/playback.rs and src/report/viewer.rs say what each field means.

interface Showing {
  title: string;
  colours: string[];
  playback: Playback;
  chronicle: { opening: string[]; entries: Entry[]; closing: string[]; odds: Odds | null };
}

interface Odds {
  /** For each frame, each faction's. */
  chances: number[][];
  turning_points: TurningPoint[];
}

interface TurningPoint {
  first_turn: number;
  last_turn: number;
  seat: number;
  before: number;
  after: number;
}

interface Playback {
  factions: string[];
  places: { name: string; neighbours: number[] }[];
  gauges: { name: string; goal: Value }[];
  choice_kind: string;
  minor_kinds: string[];
  frames: Frame[];
}

interface Frame {
  turn: number;
  owners: Value[];
  forts: number[];
  armies: Piece[];
  battles: { place: number; attacker: Value; is_won: boolean }[];
  handovers: { place: number; from: Value; how: string }[];
  flows: Flow[];
  relations: Relation[];
  truth: Sight;
  beliefs: (Sight | null)[];
}

interface Sight {
  troops: Value[];
  spies: Piece[];
  figures: (number[] | null)[];
}

interface Piece {
  faction: number;
  place: number;
}

interface Flow {
  faction: number;
  cause: string;
  change: number;
}

interface Relation {
  holder: number;
  subject: number;
  bond: "war" | "none" | "peace" | "alliance";
  pact: string;
  opinion: number;
  attitude: string;
}

interface Entry {
  turn: number;
  kind: string;
  factions: string[];
  text: string;
  notes: string[];
}

/** What the viewer is showing. */
interface Moment {
  /** The frame's place among the frames. */
  place: number;
  frame: Frame;
  /** The faction whose fog is on. */
  viewer: Value;
  sight: Sight;
}

/** A map, laid out. Neighbours lie about 1 apart. */
interface Geography {
  box: [x: number, y: number, width: number, height: number];
  centres: number[][];
  /** The path of each place. */
  regions: string[];
  /** Where two places touch. They need not be neighbours. */
  edges: { places: [number, number]; path: string; isOpen: boolean }[];
  /** Neighbours that do not touch. */
  routes: [number, number][];
}
