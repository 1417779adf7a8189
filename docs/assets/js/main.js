// Starts the scripts that this page needs, and fetches no others.

import { showProgress } from "./progress.js";

showProgress();
if (document.querySelector(".stage")) import("./kit/start.js");
if (document.querySelector("[data-blocks]")) import("./python/blocks.js");
if (document.querySelector(".editor")) import("./python/exercises.js");
