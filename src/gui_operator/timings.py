"""Every wait of a run, in seconds, with its reason. What a platform's own API needs stays in its backend."""

# Sending input

PRESS = 0.01
"""How long a key or button is down. Applications that poll miss a press that has no duration."""
LEAST_CHARACTER_GAP = 0.008
"""With no gap at all, applications drop or reorder characters."""
REPEAT_GAP = 0.05
"""Between the presses of a repeated chord: a little slower than a key that is held down."""
MOTION_GAP = 0.02
"""Between the moves of a drag, and between notches of the wheel."""
DROP = 0.08
"""A drop target needs a few frames under the pointer before the button comes up."""
HOVER_QUIET = 0.04
"""Two frames of the display: an application has begun its hover effect by then, and a fade has moved on."""
HOVER_LIMIT = 0.5
"""A hover effect that lasts longer is an animation, and the click goes ahead."""
COPY = 1.5
"""For Ctrl+C to reach the clipboard."""

# Waiting for the screen

POLL = 0.02
"""About one frame of the display."""
SLOW_POLL = 0.05
SLOW_POLL_AFTER = 0.5
"""An answer that has taken this long is not noticeably delayed by slower polls, which leave it more of the machine."""
QUIET = 0.14
"""Stillness that ends a wait, or a plain look. Common spinners turn at least every 0.125 s."""
IDLE_QUIET = 0.08
"""The same once the application has answered and uses no processor time: five frames of the display."""
WORK_SPAN = 0.06
"""The time over which an application's use of the processor is judged."""
PROCESS_LIST_LIFE = 5.0
"""An application's processes are looked for again after this long, since that takes a scan of all processes."""
REPAINT_CHECK = 2.0
"""The longest that repaint events are relied on with no whole capture. It is shorter than `ANSWER`."""
LONG_QUIET = 0.45
"""The same after a new window or title, whose page paints in stages, and for what may be a slow animation."""
LATE_QUIET = 0.7
"""The same for an application that paints from a timer, until it has. LibreOffice's takes one or two turns of 0.3 s."""
LATE_QUIET_AFTER_DIALOG = 1.0
"""It takes three once a dialog has closed."""
LATE_PAINT = 0.22
"""What follows this much stillness was painted from that timer."""
BUSY = 0.1
"""An application that takes longer to answer a ping is still at work on our input."""
ANSWER = 2.5
"""How long an answer to input is waited for when nothing shows."""
SHORT_ANSWER = 0.7
"""The same where no late answer is expected, as after a scroll."""
SETTLE_LIMIT = 3.0
"""A screen that is still busy after this long is returned as not settled."""
AWAITED_LIMIT = 5.0
"""For what is known to be coming: an expectation, or the window of a launched application."""
PROMPT_ANSWER = 0.25
"""Digits that change this soon after the input are taken for its answer. Later ones may be a clock's."""
FIRST_PAINT = 2.0
"""A window that is empty for longer is meant to be."""
QUIET_TO_READ = 0.04
"""An expectation is tried this soon, so that its OCR runs during the stillness that must pass anyway."""
READ_INTERVAL = 0.7
"""On a screen that never rests, the time from one try of an expectation to the next."""
FIRST_LOOK = 0.45
"""With no history, the time to learn a video."""
FIRST_LOOK_OF_RUN = 1.05
"""With no word from an earlier process either, the time to see any clock tick once."""
WINDOW_LIST_LIFE = 0.5
"""A window that comes or goes changes pixels, so the list is reused while none change. This bounds the exceptions."""
WAIT_POLL = 0.25
"""Between the looks of `wait_seconds`, each of which may run OCR."""

# Watching between rounds

WATCH_INTERVALS = (0.15, 1.0)
"""The shortest and the longest. At the longest, a clock's seconds are still followed."""
STILL_WATCH_INTERVAL = 1.8
"""The longest on a still screen with no repaint events. A message that shows for two seconds is still seen."""
WATCH_ALERT = 2.5
"""How long after a change or an accessibility event the screen does not count as still for the watch."""
TRANSIENT_SHORTEST = 0.3
"""What stands still for less is a transition, not a message."""
TRANSIENT_LONGEST = 60
"""What stays longer is part of the screen, and its frame is let go."""

# Asking an application about its controls

CONTROL_QUERY = 1.0
"""For one control. A healthy application answers in a tenth of this, and an action may ask several times."""
CONTROL_LISTING = 2.0
"""For a window's controls, or a table. What was read by then is returned, marked as cut."""
OCR_LISTING = 2.5
"""For the OCR that stands in for a listing. Text that was read is remembered, so the next listing gets further."""
OCR_SEARCH = 3.5
"""For `click_text` and `find_text` to find their text, which leaves the rest of 5 s for the click."""
OCR_TURN = 0.3
"""During a wait, OCR stops after this long for a look at the screen, which may have something newer."""
OCR_REST_AFTER = 1.5
"""An expected text that has not come by then may never come, so the rest of the screen is read for the verdict."""
READ_AHEAD_DELAY = 0.3
"""A caller that has not gone on by then is a model that thinks, so OCR may have the processor."""
HIT_TESTS = 0.25
"""For checking which of a listing's controls are covered. The one that is then clicked is always checked."""
TREE_DELAY = 0.15
"""Browsers send changes to the tree in batches, so a value trails the screen by about this long."""
TREE_DELAY_LIMIT = 0.6
"""How long a state or value that the action should have brought about is waited for in the tree."""

# The person

PERSON_QUIET = 1.0
"""They have let go of the mouse and keyboard after this long, which is longer than the gaps in ordinary typing."""
LONGEST_PAUSE = 45.0
"""For them to let go. MCP clients give up on a call after 60 s."""
UNLOCK = 60
"""For them to unlock or reconnect the desktop, before the agent ends as blocked."""
OBSTACLE_POLL = 0.5
STOP_LATCH_QUIET = 5.0
"""A person in a hurry presses the stop chord several times, and none of those may lift the stop."""

# The panel

PANEL_START = 30.0
"""For its process to show it. A virus scanner can hold up the first start of Python for a long time."""
PANEL_ANSWER = 5.0
"""For it to move or close. One that takes longer hangs, and is ended."""
PANEL_REPAINT = 0.2
"""An area stays masked this long after the panel has left it, while the window behind it repaints."""
PANEL_PRESS = 0.5
"""The most time between the backend's and the panel's word of one press."""
MARK_DELAY = 0.1
"""A caller that has not gone on by then is thinking, so a mark that must be masked is in nobody's way."""

# Recording a person

LISTING_GAP = 1.5
"""The controls of a screen that never rests are listed this often."""
LAST_ANSWER = 1.0
"""The stillness that ends a recording after its stop, so that it holds the message which answers the last action."""
LONGEST_RECORDING = 1800.0
"""A recording that was forgotten must not go on noting keys."""

# A run

IDLE = 300.0
"""A run with no call for this long gives back the desktop. A question to the person waits no longer."""
CALL_QUEUE = 60
"""`call` processes that a client starts at once on one folder take turns for this long."""
OPTIONAL_STEP = 1.5
"""For the target of an optional step, which every row that has no such dialog pays in full."""
OPTION = 8.0
"""For an open list to show its option. A search that goes to a server has answered by then."""
CARET_LOOK = 0.3
"""Between two looks for a screen without the caret, which shows for about half a second at a time."""
REFUSAL = 1.5
"""After an error in answer to a commit, for the form to close all the same."""
REPLAY_WAITS = (0.1, 4.0)
"""Each wait of a replay is a round of the journal, so they double from the first to the longest."""
