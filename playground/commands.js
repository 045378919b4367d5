// The choices that each kind of problem has, and the command line that a set-up stands for.

/**
 * @typedef {import("./setup.js").Kind} Kind
 * @typedef {import("./setup.js").Problem} Problem
 * @typedef {import("./engine.js").Job} Job
 */

/** A page shares its process with others, and a phone's browser closes one that takes much more. */
const memoryLimit = "512M";

const blind = ["bfs", "dfs", "dls", "ids", "ucs"];
const forPaths = [
  "astar",
  ...blind,
  "greedy",
  "idastar",
  "hill-climbing",
  "beam",
  "branch-and-bound",
  "bidirectional",
  "auto",
];

/** @type {Record<string, {option: string, label: string, usual: string}>} The one number that an algorithm takes. */
const parameters = {
  astar: { option: "--weight", label: "Weight of h", usual: "" },
  dfs: { option: "--depth-limit", label: "Depth limit", usual: "" },
  dls: { option: "--depth-limit", label: "Depth limit", usual: "5" },
  beam: { option: "--beam-width", label: "Beam width", usual: "2" },
  "branch-and-bound": { option: "--cost-limit", label: "Cost limit", usual: "" },
};

/** What can be chosen now. A list is empty where there is no choice. @param {Kind} kind @param {Problem} problem */
export function choicesFor(kind, problem) {
  const algorithms =
    kind === "and-or" ? ["aostar", "bfs", "dfs"] : kind === "game" ? ["alpha-beta", "minimax"] : forPaths;
  const algorithm = algorithms.includes(problem.algorithm) ? problem.algorithm : algorithms[0];
  const ownHeuristics = [...(problem.text ?? "").matchAll(/^[ \t]*(?:admissible +)?heuristic +([^\s=]+)/gm)].map(
    (found) => found[1],
  );
  const heuristics = {
    tiles: ["misplaced", "manhattan", "linear-conflict"],
    // The Manhattan distance overestimates diagonal steps.
    grid: ["octile", ...(problem.moves === "4" ? ["manhattan"] : []), "distance"],
    graph: problem.estimates?.trim() ? ["table"] : [],
    "and-or": ["table"],
    game: [],
    problem: [...ownHeuristics, "pdb"],
  }[kind];
  const findsPath = algorithms === forPaths;
  // The blank can circle for ever, so the command asks for a limit.
  const needsLimit = kind === "tiles" && algorithm === "branch-and-bound";
  return {
    algorithms,
    algorithm,
    heuristics: kind === "game" || blind.includes(algorithm) ? [] : ["auto", ...heuristics, "none"],
    ties:
      findsPath && ["astar", "ucs", "greedy", "bidirectional"].includes(algorithm)
        ? ["oldest", "newest", "deepest"]
        : [],
    parameter: needsLimit ? { ...parameters[algorithm], usual: "31" } : findsPath ? parameters[algorithm] : undefined,
    canCheck: findsPath,
  };
}

/** Each value is joined to its option, so that none can be taken for an option itself. @param {Kind} kind @param {Problem} problem @returns {Job} */
function inputOf(kind, problem) {
  const ends = [`--from=${problem.from || " "}`, `--to=${problem.to || " "}`];
  switch (kind) {
    case "tiles":
      return {
        words: ["tiles", problem.start.replace(/^-|^$/, " $&"), `--goal=${problem.goal.trim() || "blank-last"}`],
        files: {},
      };
    case "grid": {
      const table = problem.cells.split("/").map((row) => [...row].join(" "));
      return {
        words: ["grid", "map.txt", "--no-header", "--wall=0", ...ends, `--moves=${problem.moves}`],
        files: { "map.txt": table.join("\n") },
      };
    }
    case "graph":
      return {
        words: ["graph", "graph.txt", ...ends],
        files: { "graph.txt": problem.text, "estimates.txt": problem.estimates },
      };
    case "and-or":
      return { words: ["and-or", "and-or.txt", `--cost=${problem.cost}`], files: { "and-or.txt": problem.text } };
    case "game":
      return {
        words: ["game", "tree", "tree.txt", ...(problem.first === "min" ? ["--min-first"] : [])],
        files: { "tree.txt": problem.text },
      };
    case "problem":
      return { words: ["solve", "my.problem"], files: { "my.problem": problem.text } };
  }
}

/** The jobs that the page can ask for. Each takes more arguments. @param {import("./setup.js").Setup} setup */
export function jobsOf({ kind, problems, language }) {
  const problem = problems[kind];
  const { words, files } = inputOf(kind, problem);
  const { algorithm, heuristics, ties, parameter } = choicesFor(kind, problem);
  const number = problem.parameter.trim() || parameter?.usual;
  const heuristic =
    heuristics.includes(problem.heuristic) && problem.heuristic !== "auto" ? [`--heuristic=${problem.heuristic}`] : [];
  const estimates = kind === "graph" && problem.estimates.trim() ? ["--estimates=estimates.txt"] : [];
  // The command refuses estimates that a search would not use.
  if (heuristics.length > 0 && problem.heuristic !== "none") heuristic.push(...estimates);
  const strategy = [
    `--algorithm=${algorithm}`,
    ...heuristic,
    ...(ties.includes(problem.ties) ? [`--ties=${problem.ties}`] : []),
    ...(parameter && number ? [`${parameter.option}=${number}`] : []),
  ];
  /** @type {(...more: string[]) => Job} */
  const plain = (...more) => ({
    words: [...words, ...more, `--memory-limit=${memoryLimit}`, `--lang=${language}`],
    files,
  });
  // A search that is watched is slow and has no use beyond what can be shown, so it is cut short.
  const watched = [...strategy, "--node-limit=200000"];
  return {
    answer: () => plain(...strategy),
    shortest: () => plain("--json"),
    table: (/** @type {string} */ format) => plain(...watched, "--trace", `--format=${format}`),
    /** @type {(file: string, ...more: string[]) => Job} */
    picture: (file, ...more) => ({ ...plain(...watched, `--draw=${file}`, ...more), wanted: file }),
    comparison: (/** @type {string} */ format) =>
      plain(...estimates, format === "json" ? "--json" : `--format=${format}`, "--time-limit=1", "--compare"),
    check: () => plain(...(heuristics.length > 0 ? heuristic : estimates), "--check-heuristic"),
  };
}

/** As a shell would take it. @param {Job} job */
export function commandLine({ words }) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w.,:=/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["orienteer", ...words.map(quoted)].join(" ");
}
