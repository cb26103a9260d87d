// What the exercise endpoints answer. This file holds no code.

/** @import { Block, Section } from "../ui/typeset.js" */

/** @typedef {{id: string, title: string, symbols: string[], choices: [number, string][]}} Blank */

/**
 * @typedef {object} Question
 * @property {string} kind
 * @property {string} seed
 * @property {string} title
 * @property {number[][]} X
 * @property {number[]} y
 * @property {number | "inf"} C
 * @property {number | null} epsilon
 * @property {number[] | null} new_point
 * @property {number[] | null} line w, then b.
 * @property {Block[]} statement
 * @property {Blank[]} parts
 */

/** @typedef {Record<string, string[]>} Answer */
/** @typedef {{correct: boolean, earned: boolean, diagnosis: string | null, message: string | null, points: number[]}} PartMark */
/** @typedef {{correct: boolean, score: number, out_of: number, parts: Record<string, PartMark>, line: number[] | null}} Marks */
/** @typedef {{hints: string[], sections: Section[], answer: Answer, line: number[] | null}} Help */
/** @typedef {{student: string, questions: Question[], key: string[][] | null}} Sheet */

export {};
