import { expect, test } from "vitest";
import { latestOf, type Head, type Topic } from "./topics";

const ALL: Topic[] = ["log", "team", "settings", "imports"];
const topics = { team: 2, settings: 5, imports: 7 };
const reloaded = (before: Head, after: Head): Topic[] =>
  ALL.filter((topic) => latestOf(topic, before) !== latestOf(topic, after));

test.each<[string, Head, Topic[]]>([
  ["nothing new", { seq: 9, topics }, []],
  ["a flood of operations", { seq: 9000, topics }, ["log"]],
  ["changed rules", { seq: 10, topics: { ...topics, settings: 10 } }, ["log", "settings"]],
  ["a restore to an earlier state", { seq: 4, topics: { team: 4, settings: 4, imports: 4 } }, ALL],
])("%s reloads the views that it concerns", (_, after, expected) => {
  expect(reloaded({ seq: 9, topics }, after)).toEqual(expected);
});

test("without topics every event reloads every view", () => {
  expect(reloaded({ seq: 9 }, { seq: 10 })).toEqual(ALL);
});
