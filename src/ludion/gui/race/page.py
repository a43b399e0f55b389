"""The race's page: it keeps the track and the choices, and decides what goes on the stage."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from ludion.base.errors import LudionError
from ludion.base.words import _
from ludion.gui import dialogs
from ludion.gui.key_list import keys_of
from ludion.gui.page import Page
from ludion.gui.race import heats
from ludion.gui.race.best_line import BestLinePanel
from ludion.gui.race.choices import Choices
from ludion.gui.race.commands import Commands
from ludion.gui.race.controls import ACTIONS, Controls
from ludion.gui.race.controls_dialog import ControlsDialog
from ludion.gui.race.editor import Editor
from ludion.gui.race.heats import Guest, Heat, Rival
from ludion.gui.race.marshal import Marshal, Phase
from ludion.gui.race.paddock import Paddock
from ludion.gui.race.results import ResultsCard, word_on_best
from ludion.gui.race.screen import Screen
from ludion.gui.race.setup_panel import MAZE, OPEN, OWN
from ludion.gui.race.stage import Stage
from ludion.gui.worker import Worker
from ludion.race import ACCELERATE, Driver, Recording, Rules, Trace, Track, load_track
from ludion.race.draft import Draft
from ludion.race.maze import SEEDS
from ludion.race.scene import Overlay, Scene
from ludion.race.series import Series
from ludion.race.session import Session

Made = TypeVar("Made")

_MAZE_CHOICES = ("width", "height", "style", "corridor", "loops")


class RacePage(Page):
    """The maze race."""

    track_changed = Signal(object)
    run_finished = Signal(object)
    race_over = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.choices = Choices.remembered()
        self.source, self.seed = MAZE, random.randrange(SEEDS)
        self.track = self.choices.make_maze(self.seed)
        self.series = Series(self.choices.series)
        self.controls = Controls()
        self.marshal = Marshal(self, self.clock, self.controls)
        self.paddock = Paddock(self)
        self._preparing = Worker(self)
        self._best_seconds: float | None = None
        self._guests: list[Guest] = []
        self._rival: Rival | None = None
        self._drawn_track: Track | None = None
        self._test_driving = False
        self._scored = False  # whether the race on this track has gone into the series

        self.stage = Stage(self.marshal, self.controls)
        self.commands = Commands(self)
        self.best_line = BestLinePanel(self)
        self.view = Screen(self)
        self.editor = Editor()
        self._screens = QStackedWidget()
        self._screens.addWidget(self.view)
        self._screens.addWidget(self.editor)
        self.setCentralWidget(self._screens)
        self.statusBar().hide()
        self._connect()
        self._show_choices(laps=False)
        self._prepare_race()

    def _connect(self) -> None:
        setup = self.view.setup
        setup.changed.connect(lambda name, value: self.choose(**{name: value}))
        setup.source_chosen.connect(self.choose_source)
        setup.seed_chosen.connect(self.new_maze)
        setup.pointer_left.connect(self.setFocus)
        self.marshal.phase_changed.connect(self._show_phase)
        self.marshal.ended.connect(self._conclude)
        self.editor.test_drive.connect(lambda track: self._leave_editor(track, test_drive=True))
        self.editor.done.connect(lambda track: self._leave_editor(track, test_drive=False))
        self._preparing.busy_changed.connect(self.stage.set_busy)

    # What the network's lobby, the Best line panel and users' drivers rely on.

    @property
    def rules(self) -> Rules:
        """The chosen rules."""
        return self.choices.rules

    @property
    def player_names(self) -> list[str]:
        """The names of the people at this keyboard."""
        return [self.choices.player_name(player) for player in range(self.choices.players)]

    @property
    def results(self) -> ResultsCard | None:
        """The results that are on show."""
        return self.view.results

    @property
    def last_recording(self) -> Recording | None:
        """The last race that was run."""
        return self.paddock.last

    @property
    def last_trace(self) -> Trace | None:
        """The first player's last run on this track, if it makes a trace."""
        return self.paddock.last_trace(self.track)

    def play(self, session: Session, remote: bool = True) -> None:
        """Show a session that is run elsewhere: it is never paused, even with the page hidden."""
        self._preparing.cancel()
        self._keep_unfinished()
        self._best_seconds, self._test_driving, self.series = None, False, Series()
        self._screens.setCurrentWidget(self.view)
        self.marshal.stage(session, Scene(session.race, session.players), Phase.RUNNING, remote)
        self.clock.suspend(not remote and not self.isVisible())

    def leave_remote(self) -> None:
        """Go back to racing on this machine."""
        if self.marshal.remote:
            self.marshal.remote = False
            self.clock.suspend(not self.isVisible())
            self.start_over()

    def race_ghost(self, trace: Trace, name: str) -> None:
        """Race on this track against the ghost of a trace."""
        self._rival = (trace, name)
        self._prepare_race(Phase.RUNNING)

    def watch_trace(self, trace: Trace, name: str) -> None:
        """Watch a trace on this track."""
        track, rules = self.track, self.rules
        self.prepare(lambda: heats.trace_replay(track, trace, name, rules))

    def add_driver(self, name: str, factory: Callable[[], Driver]) -> None:
        """Enter a driver of the user's in every race from now on."""
        self._guests.append((name, factory))
        self.start_over()

    def set_overlay(self, overlay: Overlay | None) -> None:
        """Have `overlay(painter, view)` drawn between the track and the cars."""
        self.stage.overlay = overlay
        self.refresh()

    def refresh(self) -> None:
        """Draw the stage again."""
        self.stage.update()

    # Choosing the race.

    def choose(self, **changes: object) -> None:
        """Change some settings or rules, and get a race ready with them."""
        physics = self.rules.car_physics
        self.choices = self.choices.changed(**changes)
        self.choices.remember()
        if self.source == MAZE and any(name in changes for name in _MAZE_CHOICES):
            self.new_maze(self.seed)
            return
        if self.rules.car_physics != physics:
            self.track_changed.emit(self.track)
        self.start_over()

    def choose_source(self, source: str) -> None:
        """Race in a new maze, on a built-in track, or on one from a file."""
        if source == MAZE:
            self.new_maze()
        elif source == OPEN:
            self._show_choices(laps=self.track.is_circuit)
            self.paddock.ask_to_open()
        elif source != OWN:
            self._set_track(load_track(source), source)
            self.start_over()

    def take_track(self, track: Track) -> None:
        """Race on a track of the user's."""
        self._set_track(track, OWN)
        self.start_over()

    def new_maze(self, seed: int | None = None) -> None:
        """Race in another maze."""
        self._dig(seed)
        self.start_over()

    def _dig(self, seed: int | None = None) -> None:
        self.seed = random.randrange(SEEDS) if seed is None else seed
        self._set_track(self.choices.make_maze(self.seed), MAZE)

    def _set_track(self, track: Track, source: str) -> None:
        self.track, self.source = track, source
        self._rival, self.stage.follow, self._test_driving = None, None, False
        self.track_changed.emit(track)

    def edit_controls(self) -> None:
        """Let the players give their names and choose their keys."""
        dialog = ControlsDialog(self, self.choices, self.controls, self.commands.reserved_keys())
        if dialog.exec():
            self.controls.rebind(dialog.bindings, dialog.automatic_from)
            if dialog.names != self.choices.names:
                self.choose(names=dialog.names)
            self._show_phase()
        dialog.deleteLater()

    # Putting it on the stage.

    def start_over(self) -> None:
        """Get the first race of a new series ready."""
        if not self.marshal.remote:
            self.series = Series(self.choices.series)
            self._prepare_race()

    def _prepare_race(self, phase: Phase = Phase.READY) -> None:
        choices = self.choices.changed(players=1, bots=0) if self._test_driving else self.choices
        self._scored = False
        guests = [] if self._test_driving else list(self._guests)
        details = (self.track, choices, guests, self._rival, random.randrange(SEEDS))
        self.prepare(lambda: heats.local_race(*details), phase)

    def prepare(self, make: Callable[[], Heat], phase: Phase = Phase.RUNNING) -> None:
        """Make a race or a replay in the background, then put it on the stage."""

        def take(heat: Heat) -> None:
            self._best_seconds, self.stage.problem = heat.best_seconds, heat.remark
            self.marshal.stage(heat.session, heat.scene, phase)
            if self.marshal.playback is None:
                self._show_choices(laps=self.track.is_circuit)
                return
            self.view.replay_bar.begin()
            if heat.remark:
                self.notify(heat.remark)

        self.in_background(make, take)

    def in_background(self, make: Callable[[], Made], take: Callable[[Made], object]) -> None:
        """Pause whatever is on the stage, and hand what `make` returns to `take`."""

        def job(_stop: object) -> Iterator[Made]:
            yield make()

        def report(error: Exception) -> None:
            if not isinstance(error, LudionError):
                raise error
            if self.marshal.session is None:
                self._prepare_race()
            dialogs.show_error(self, str(error))

        if self.marshal.remote:
            self.notify(_("Leave the network race first."))
            return
        self._screens.setCurrentWidget(self.view)
        self._keep_unfinished()
        if self.marshal.phase == Phase.RUNNING:
            self.marshal.set_phase(Phase.PAUSED)
        self._preparing.start(job, take, on_error=report)

    def go_on(self) -> None:
        """Start, pause, resume, or go on to the next race, whichever comes next."""
        marshal = self.marshal
        if self._preparing.busy:
            return
        if marshal.phase == Phase.RESULTS:
            self._next_race()
            return
        if marshal.playback and marshal.playback.at_end:
            marshal.seek(0)
        marshal.set_phase(Phase.PAUSED if marshal.phase == Phase.RUNNING else Phase.RUNNING)

    def _next_race(self) -> None:
        if self.series.over:
            self.series = Series(self.choices.series)
        if self.source == MAZE:
            self._dig()
        self._prepare_race()

    def rematch(self) -> None:
        """Race again at once on the same track; in a series, this replaces the last result."""
        if self._scored:
            del self.series.results[-1:]
        self._prepare_race(Phase.RUNNING)

    def stop(self) -> None:
        """End the race, with results if someone here is done, or leave a replay or a test drive."""
        marshal, session = self.marshal, self.marshal.session
        if session is None:
            return
        done = [session.race.status(car) != "driving" for car in session.players]
        if marshal.racing and (marshal.remote or any(done)):
            marshal.give_up()
        elif self._test_driving:
            self.edit_track()
        elif self._scored and not self.series.over:
            self._next_race()
        elif not marshal.remote:
            if self.series.over:
                self.series = Series(self.choices.series)
            self._prepare_race()

    def _keep_unfinished(self) -> None:
        session = self.marshal.session
        if self.marshal.racing and session is not None and session.race.tick:
            self.paddock.keep(session)

    def _conclude(self) -> None:
        session, commands, remote = self.marshal.session, self.commands, self.marshal.remote
        assert session is not None
        standings = session.race.standings()
        self.series.results.append(standings)
        self._scored = True
        remark = word_on_best(self.paddock.keep(session), self._best_seconds)
        buttons = [(_("Rematch"), commands.rematch), (_("Replay"), commands.watch)]
        if self._test_driving:
            buttons.insert(0, (_("Back to the editor"), commands.edit))
        elif self.source == MAZE or not self.series.over:
            buttons.insert(0, (_("Next race"), commands.go))
        self._show_phase()
        self.view.show_results(
            ResultsCard(standings, self.series, remark, [] if remote else buttons)
        )
        if not remote:
            self.run_finished.emit(np.array(self.marshal.first_players_run, np.int64))
        self.race_over.emit(session)

    def _show_choices(self, laps: bool) -> None:
        self.view.setup.show_choices(self.choices, self.source, self.seed, self.track, laps)

    def _show_phase(self) -> None:
        marshal, series = self.marshal, self.series
        caption = marshal.session.race.track.name if marshal.session else ""
        if series.length > 1 and marshal.playback is None:
            number = len(series.results) + (marshal.phase != Phase.RESULTS)
            caption = _("Race {number} of {length}").format(number=number, length=series.length)
        self.view.show_phase(caption)
        self.commands.update(editing=self._editing)
        if marshal.phase == Phase.RUNNING and self.isVisible():
            self.setFocus()

    # The editor.

    @property
    def _editing(self) -> bool:
        return self._screens.currentWidget() is self.editor

    def edit_track(self) -> None:
        """Open this track in the editor, or go back to the draft that it was made from."""
        if self.track is not self._drawn_track:
            if not self.editor.confirm_loss():
                return
            self.editor.begin(Draft(self.track))
        self._preparing.cancel()
        self._keep_unfinished()
        self._screens.setCurrentWidget(self.editor)
        self.marshal.set_phase(Phase.READY)

    def _leave_editor(self, track: Track, test_drive: bool) -> None:
        if track.digest != self.track.digest or track.name != self.track.name:
            self._set_track(track, OWN)
        self._drawn_track, self._test_driving = self.track, test_drive
        self.series = Series(1 if test_drive else self.choices.series)
        self._prepare_race(Phase.RUNNING if test_drive else Phase.READY)

    # What the window asks of a page.

    def open_file(self, path: Path) -> None:
        """Open a track, a trace or a recorded race."""
        self.paddock.open(path)

    def key_changed(self, event: QKeyEvent, down: bool) -> bool:
        """Drive, start the race with an accelerator, or steer a replay."""
        key = event.key()
        if not down:
            self.controls.release(key)
        if self._editing:
            return False
        if self.marshal.playback:
            return down and self.view.replay_bar.take_key(key)
        meaning = self.controls.meaning(key)
        if meaning and down:
            self.controls.press(key)
            if meaning[1] == ACCELERATE and self.marshal.phase == Phase.READY:
                self.go_on()
        return meaning is not None

    def keys_lost(self) -> None:
        """Let go of every key, and pause a race that nobody can now drive."""
        self.controls.release_all()
        if self.marshal.racing:
            self.marshal.set_phase(Phase.PAUSED)

    def other_keys(self) -> list[tuple[str, str]]:
        """The driving keys of each player, and those of a replay, the best line and the editor."""
        rows = [
            (
                self.controls.name_of(player, action),
                _("{name}: {action}").format(name=name, action=_(title)),
            )
            for player, name in enumerate(self.player_names)
            for action, title in ACTIONS.items()
        ]
        rows += [("← →", _("In a replay: skip")), ("↑ ↓", _("In a replay: faster or slower"))]
        return (
            rows + self.best_line.keys() + (keys_of(self.editor.actions()) if self._editing else [])
        )

    def hidden(self) -> None:
        """Keep a network race going."""
        self.clock.suspend(not self.marshal.remote)

    def confirm_close(self) -> bool:
        """Ask about a track that was drawn and not saved."""
        return self.editor.confirm_loss()

    def shut_down(self) -> None:
        """Keep the race that was under way."""
        self._keep_unfinished()
