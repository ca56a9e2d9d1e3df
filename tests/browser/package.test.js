// The npm package that web/build made, packed and installed as a user would have it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "keymaze-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const archive = run("npm", "pack", "--silent", inProject("web/dist/npm")).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", archive);
writeFileSync(join(folder, "user.js"), 'export * from "keymaze";');
const keymaze = await import(pathToFileURL(join(folder, "user.js")));
const { check, fix, shuffle, solve, KeymazeError } = keymaze;

const cases = readFileSync(inProject("tests/data/rule-cases.jsonl"), "utf8").trim().split("\n");

test("it offers these names, with types and licences", () => {
  assert.deepEqual(Object.keys(keymaze), ["KeymazeError", "check", "fix", "shuffle", "solve"]);
  const notices = readFileSync(join(folder, "node_modules/keymaze/NOTICES.txt"), "utf8");
  assert.ok(notices.includes("wasm-bindgen"));
  writeFileSync(
    join(folder, "typed.ts"),
    `import { solve } from "keymaze";
     const steps: number | null = solve(["0.1"], { breaks: "fewest" }).steps;
     const rooms: string[] | null = solve({ rooms: { a: "start" }, passages: [] }).rooms;
     // @ts-expect-error
     solve("0.1", { brakes: 1 });`,
  );
  const tsc = inProject("tests/browser/node_modules/.bin/tsc");
  assert.equal(run(tsc, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"), "");
});

test("a maze is text, bytes or rows", () => {
  const mazes = ["0.A1\na###", Buffer.from("\ufeff0.A1\r\na###", "utf16le"), ["0.A1", "a###"]];
  for (const maze of [...mazes, [[0, ".", "A", 1], [..."a###"]]]) {
    assert.deepEqual(solve(maze), { status: "solved", steps: 5, moves: "DURRR", warnings: [] });
  }
});

test("options are named and spelt as elsewhere", () => {
  for (const consumable of ["all", "a", ["a"]]) {
    const report = check(["..A.0.A.1", "####a####"], { consumable, timeout: undefined });
    assert.deepEqual(report.soft_lock, { steps: 4, moves: "DULL" });
  }
  assert.equal(solve("0##1", { breaks: "fewest" }).breaks, 2);
  assert.equal(solve("0...1", { start: [0, 1], exits: [[0, 3]] }).steps, 2);
  assert.equal(solve("0<1", { legend: "arrows" }).status, "unsolvable");
  assert.equal(solve("1 3\n010", { puzzle: "boj-2206" }).answer, 3);
  assert.match(solve("0.1", { hold: "z" }).warnings[0], /no key or door/);
  assert.deepEqual(fix("0.A.a.1").fixes[0].edits, [
    { action: "move-key", cells: [[0, 4], [0, 1]], kind: "a", thing: '{ key = "a" }' },
  ]);
  assert.deepEqual(fix("0.A.a.1", { edits: "remove-door" }).fixes[0].pointless_keys, ["a"]);
  assert.deepEqual(check("a0A1", { at: [0, 3], within: 3 }).least_held, [["a"]]);
});

test("a deal comes back in the form that it was given", () => {
  assert.deepEqual(shuffle(["0bA", "1Ba"], { seed: 7 }).level, ["0bA", "1Ba"]);
  assert.deepEqual(shuffle(["0bA", "1Ba"], { seed: 1 }).level, ["0aA", "1Bb"]);
  const passages = [{ from: "hall", to: "vault", is: { door: "a" } }];
  const graph = { rooms: { hall: ["start", "spot"], vault: ["exit", { key: "a" }] }, passages };
  assert.equal(check(shuffle(graph).level).verdict, "ok");
  assert.equal(shuffle("0Aa1").status, "impossible");
});

test("a legend can have gravity", () => {
  const legend = "inherit = true\ngravity = true\nbottom = 'wall'";
  assert.equal(check(".0.1\n.###", { legend }).soft_lock?.moves, "L");
});

test("a room graph is an object or its text", () => {
  const text = readFileSync(inProject("examples/rooms/keep.json"), "utf8");
  const graph = JSON.parse(text);
  assert.deepEqual(check(graph).soft_lock, { steps: 1, rooms: ["hall", "moat"], passages: [3] });
  assert.deepEqual(check(text), check(graph));
  assert.equal(check(graph, { tricks: "none" }).verdict, "ok");
  assert.equal(solve(graph, { goal: "none", win: "hook" }).steps, 3);
  assert.equal(fix(graph).fixes[0].is_smallest, true);
  assert.throws(() => solve({ ...graph, win: "hok" }), /graph\["win"\]: /);
});

test("every rule gives the verdict and the lengths that brute force found", () => {
  for (const { name, rows, legend, verdict, steps, lost_in } of cases.map((line) => JSON.parse(line))) {
    const report = check(rows, { legend });
    const found = [report.verdict, solve(rows, { legend }).steps, report.soft_lock?.steps ?? null];
    assert.deepEqual(found, [verdict, steps, verdict === "soft-lock" ? lost_in : null], name);
  }
});

test("under every rule, a walk is lost at the last step of the shortest loss", async () => {
  const { answer } = await import(pathToFileURL(join(folder, "node_modules/keymaze/keymaze.js")));
  for (const { name, rows, legend } of cases.map((line) => JSON.parse(line))) {
    const input = { text: JSON.stringify(rows), options: { legend } };
    const lostAt = (moves) => JSON.parse(answer(JSON.stringify({ verb: "loss", input, moves }))).steps;
    const { moves, soft_lock } = check(rows, { legend });
    assert.equal(lostAt(moves ?? ""), moves === null ? 0 : null, name);
    if (soft_lock) assert.equal(lostAt(`${soft_lock.moves}UDLR`), soft_lock.steps, name);
  }
});

test("the clock and the memory limit work", () => {
  const maze = `0${".".repeat(299)}\n${`${"#.".repeat(150)}\n`.repeat(298)}${".".repeat(299)}1`;
  assert.equal(solve(maze, { breaks: 3, timeout: 0 }).unknown.limit, "time");
  assert.equal(solve(maze, { breaks: 3, max_memory: "1K" }).unknown.limit, "memory");
  assert.equal(solve(maze, { breaks: 3, max_memory: "64G" }).steps, 598);
});

test("bad input throws an error that says where", () => {
  const unknownTile = { message: 'line 2, column 2: unknown tile "?"', line: 2, column: 2 };
  assert.throws(() => solve("0..\n.?1"), unknownTile);
  assert.throws(() => solve("0.\ud8001"), KeymazeError);
  assert.throws(() => check("1\n2 3\n.$*\n***\n0\n", { puzzle: "boj-9328" }), /cannot be won or lost/);
  assert.throws(() => solve("0aA1", { consumable: "A" }), { name: "KeymazeError", option: "consumable" });
  assert.equal(check("01", { hold: "z" }).findings[0].code, "name-unmatched");
  assert.throws(() => solve(7), TypeError);
  assert.throws(() => solve("0.1", "all"), TypeError);
  const bad = { brakes: 1, breaks: -1, timeout: NaN, max_memory: 0, goal: "up", win: "all", legend: "x", start: [1] };
  for (const [option, value] of Object.entries(bad)) {
    assert.throws(() => solve("0.1", { [option]: value }), { name: "KeymazeError", option });
  }
});
