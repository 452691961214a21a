// Prints what simple-git learns of the checkout in the current folder.
import { simpleGit } from "simple-git";

const git = simpleGit();
const answers = [
  await git.log(),
  await git.log({ file: "src/long.c", maxCount: 3 }),
  await git.log(["--stat", "-n5"]),
  await git.status(),
  await git.diffSummary(),
  await git.diffSummary(["HEAD~5", "HEAD"]),
  await git.branchLocal(),
  await git.tags(),
  await git.checkIsRepo(),
];
console.log(JSON.stringify(answers, null, 1));
