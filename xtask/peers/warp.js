// Splits a warp table from standard input, checks every entry, and walks it under `pop`.
"use strict";
/** @type {number[][]} */
const [[squares, moves], ...rows] = require("fs")
  .readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" ").map(Number));
/** @param {number} entry */
const isValid = (entry) =>
  entry === -1 || (Number.isInteger(entry) && entry >= 1 && entry <= squares);
if (rows.length !== squares || !rows.every((row) => row.length === moves && row.every(isValid)))
  throw new Error("bad table");

const visits = [1];
/** @type {number[]} */
const reached = [];
for (let move = 0; move < moves; move++) {
  const entry = rows[visits[visits.length - 1] - 1][move];
  if (entry === -1) visits.pop();
  else visits.push(entry);
  reached.push(visits[visits.length - 1]);
}
console.log(reached.join("\n"));
