// Added to each MiniWoB++ page. It starts one seeded episode with no time limit, tells the server the instruction
// and the reward, and keeps the reward off the screen. The server defines EPISODE before this.
(function () {
  const LONGEST_TIMER_MS = 2 ** 31 - 1;

  function tell(news) {
    fetch("/episode", { method: "POST", body: JSON.stringify(news), keepalive: true });
  }

  // The same for every reward. It replaces the START cover, whose click would begin a new episode.
  function showSubmitted() {
    const cover = document.createElement("dialog");
    cover.id = "submitted";
    cover.textContent = "Submitted";
    cover.addEventListener("keydown", (event) => event.preventDefault());
    document.documentElement.append(cover);
    cover.showModal();
    document.body.style.display = "none";
  }

  function announceOnceDrawn() {
    const said = core.getUtterance();
    const announce = () => tell({ instruction: said.utterance ?? said });
    requestAnimationFrame(() => requestAnimationFrame(announce));
  }

  function start() {
    document.title = "Task";
    if (EPISODE.ended) return showSubmitted();
    // The page calls this once more, when the episode has ended.
    core.startEpisode = function () {
      tell({ reward: Number(WOB_RAW_REWARD_GLOBAL) });
      showSubmitted();
    };
    core.EPISODE_MAX_TIME = LONGEST_TIMER_MS;
    Math.seedrandom(EPISODE.seed);
    core.startEpisodeReal();
    announceOnceDrawn();
  }

  const style = document.createElement("style");
  style.textContent = `
    #reward-display, #click-canvas, #sync-task-cover { display: none !important; }
    #submitted { margin: 70px 0 0 20px; border: 0; outline: 0; font: 20px Arial; }
    #submitted::backdrop { background: white; }`;
  document.head.append(style);
  Math.seedrandom(EPISODE.seed);
  window.addEventListener("load", () => setTimeout(start));
})();
