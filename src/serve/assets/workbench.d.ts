// What the server answers. src/serve/api.rs and src/serve/knobs.rs say what each field means.

interface Answers {
  news: { rules: number; results: number };
  rules: Rules;
  knobs: { knobs: Knob[]; found: number };
  preview: { inputs: { name: string; values: string }[]; page: Figures } | { fault: string };
  results: { state: "starting" } | { state: "failed"; fault: string } | Look;
  export: { folder: string; files: string[]; games: number };
  games: { columns: string[]; rows: string[][] };
  game: Showing;
  play_on: { file: string; games: number; command: string; page: Figures };
  sweep: { command: string; findings: Finding[]; page: Figures };
  progress: [played: number, planned: number];
  stop: object;
  set: object;
  revert: object;
  undo: object;
  redo: object;
  pin: object;
  save: object;
}

interface Rules {
  title: string;
  name: string;
  is_file: boolean;
  has_map: boolean;
  games: number;
  topics: string[];
  changes: { key: string; was: string | null; now: string | null; is_unsaved: boolean }[];
  is_pinned: boolean;
  has_unsaved: boolean;
  can_undo: boolean;
  can_redo: boolean;
  trouble: string | null;
  notice: string | null;
  notes: string[];
}

interface Knob {
  name: string;
  about: string;
  facts: string;
  idle: string | null;
  is_formula: boolean;
  choices: string[];
  slider: [least: number, most: number, step: number] | null;
  sweep: string | null;
  settings: Setting[];
  named: number;
}

interface Setting {
  faction: string | null;
  key: string;
  value: string;
  number: Value;
  default: string | null;
  is_own: boolean;
}

/** A view that was not asked for has no panels. */
interface Figures {
  figures: Figure[];
  texts: string[];
}

interface Finding {
  tone: Tone;
  label: string;
  headline: string;
  evidence: string;
}

interface Look {
  state: "playing" | "done";
  games: number;
  goal: number;
  is_capped: boolean;
  command: string;
  verdict: string | null;
  moved: { metric: string; about: string; before: string; after: string; change: string }[];
  findings: Finding[];
  page: Figures;
}
