// Starts the scripts that this page needs, and fetches no others.

// This also loads words.js before any other module asks for it. Safari before 27 fails when
// two modules wait at once for one that has a top-level await.
import { showProgress } from "./progress.js";

showProgress();
if (document.querySelector(".lesson-bar")) import("./lesson.js");
if (document.querySelector(".stage")) import("./kit/start.js");
if (document.querySelector("[data-blocks]")) import("./python/blocks.js");
if (document.querySelector(".editor")) import("./python/exercises.js");
if (document.querySelector(".review")) import("./review/round.js");
if (document.querySelector(".backup")) import("./review/backup.js");
