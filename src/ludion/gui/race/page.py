"""The race's page: it keeps the track and the choices, and decides what goes on the stage."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from ludion.base.errors import InputError, LudionError
from ludion.base.words import _
from ludion.gui import dialogs
from ludion.gui.page import Page
from ludion.gui.race import filing, heats
from ludion.gui.race.choices import SEEDS, Choices
from ludion.gui.race.commands import Commands
from ludion.gui.race.controls import ACTIONS, Controls
from ludion.gui.race.controls_dialog import ControlsDialog
from ludion.gui.race.editor import PANEL_WIDTH, Editor
from ludion.gui.race.heats import Guest, Heat, Rival
from ludion.gui.race.marshal import Marshal, Phase
from ludion.gui.race.replay_bar import ReplayBar
from ludion.gui.race.results import ResultsCard
from ludion.gui.race.setup_panel import MAZE, OPEN, OWN, SetupPanel
from ludion.gui.race.stage import Board, Legend, Stage
from ludion.gui.worker import Worker
from ludion.race import ACCELERATE, Driver, Recording, Rules, Trace, Track, load_trace, load_track
from ludion.race.archive import keep_if_best, keep_recent
from ludion.race.dashboard import clock_text
from ludion.race.draft import Draft
from ludion.race.scene import Overlay, Scene
from ludion.race.series import Series
from ludion.race.session import Session

Made = TypeVar("Made")

_MAZE_CHOICES = ("width", "height", "style", "corridor", "loops")
_FRAMES_A_BOARD = 3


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
        self.last_recording: Recording | None = None
        self.controls = Controls()
        self.marshal = Marshal(self, self.clock, self.controls)
        self.results: ResultsCard | None = None
        self._preparing = Worker(self)
        self._heat: Heat | None = None
        self._guests: list[Guest] = []
        self._rival: Rival | None = None
        self._drawn_track: Track | None = None
        self._test_driving = False
        self._frames = 0

        self.commands = Commands(self)
        self._lay_out()
        self._connect()
        self._show_choices(laps=False)
        self._prepare_race()

    def _lay_out(self) -> None:
        self.stage = Stage(self.marshal, self.controls)
        self._over_stage = QVBoxLayout(self.stage)
        self.legend = Legend(self.marshal, self.controls)
        self.replay_bar = ReplayBar(self.marshal, self.commands.go, self.commands.stop)
        self.replay_bar.hide()
        self.board = Board(self.marshal)
        self.setup = SetupPanel(self.edit_controls)
        self.tabs = QTabWidget()
        self.tabs.setFixedWidth(PANEL_WIDTH)
        self.tabs.addTab(self.setup, _("Set-up"))
        self.tabs.addTab(self.board, _("Standings"))
        self.best_line = QWidget()
        self.tabs.addTab(self.best_line, _("Best line"))
        self.editor = Editor()

        column, racing = QVBoxLayout(), QWidget()
        for widget in (self.stage, self.legend, self.replay_bar):
            column.addWidget(widget)
        row = QHBoxLayout(racing)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addLayout(column)
        row.addWidget(self.tabs)
        self._screens = QStackedWidget()
        self._screens.addWidget(racing)
        self._screens.addWidget(self.editor)
        self.setCentralWidget(self._screens)
        self.statusBar().hide()

    def _connect(self) -> None:
        self.marshal.phase_changed.connect(self._show_phase)
        self.marshal.framed.connect(self._show_frame)
        self.marshal.ended.connect(self._conclude)
        self.setup.changed.connect(lambda name, value: self.choose(**{name: value}))
        self.setup.source_chosen.connect(self.choose_source)
        self.setup.seed_chosen.connect(self.new_maze)
        self.setup.pointer_left.connect(self.setFocus)
        self.editor.test_drive.connect(lambda track: self._leave_editor(track, test_drive=True))
        self.editor.done.connect(lambda track: self._leave_editor(track, test_drive=False))
        self._preparing.busy_changed.connect(self._show_busy)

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
    def bot_levels(self) -> list[str]:
        """The level of each chosen bot."""
        return [level for _name, level in self.choices.bot_seats()]

    @property
    def last_trace(self) -> Trace | None:
        """The first player's last run on this track, if it makes a trace."""
        if self.last_recording is None or self.last_recording.setup.track != self.track.pack():
            return None
        try:
            return self.last_recording.trace(0)
        except InputError:
            return None

    def play(self, session: Session, remote: bool = True) -> None:
        """Show a session that is run elsewhere: it is never paused, even with the page hidden."""
        self._preparing.cancel()
        self._heat, self._test_driving, self.series = None, False, Series()
        self._screens.setCurrentIndex(0)
        self.marshal.stage(session, Scene(session.race, session.players), Phase.RUNNING, remote)
        self.clock.suspend(not remote and not self.isVisible())

    def leave_remote(self) -> None:
        """Go back to racing on this machine."""
        if self.marshal.remote:
            self.marshal.remote = False
            self.clock.suspend(not self.isVisible())
            self._start_over()

    def race_ghost(self, trace: Trace, name: str) -> None:
        """Race on this track against the ghost of a trace."""
        self._rival = (trace, name)
        self._prepare_race(Phase.RUNNING)

    def watch_trace(self, trace: Trace, name: str) -> None:
        """Watch a trace on this track."""
        track, rules = self.track, self.rules
        self._prepare(lambda: heats.trace_replay(track, trace, name, rules), Phase.RUNNING)

    def add_driver(self, name: str, factory: Callable[[], Driver]) -> None:
        """Enter a driver of the user's in every race from now on."""
        self._guests.append((name, factory))
        self._start_over()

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
        self._start_over()

    def choose_source(self, source: str) -> None:
        """Race in a new maze, on a built-in track, or on one from a file."""
        if source == MAZE:
            self.new_maze()
        elif source == OPEN:
            self._show_choices(laps=self.track.is_circuit)
            self.ask_to_open()
        elif source != OWN:
            self._set_track(load_track(source), source)
            self._start_over()

    def new_maze(self, seed: int | None = None) -> None:
        """Race in another maze."""
        self._dig(seed)
        self._start_over()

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

    def _start_over(self) -> None:
        if not self.marshal.remote:
            self.series = Series(self.choices.series)
            self._prepare_race()

    def _prepare_race(self, phase: Phase = Phase.READY) -> None:
        choices = self.choices.changed(players=1, bots=0) if self._test_driving else self.choices
        guests = [] if self._test_driving else list(self._guests)
        details = (self.track, choices, guests, self._rival, random.randrange(SEEDS))
        self._prepare(lambda: heats.local_race(*details), phase)

    def _prepare(self, make: Callable[[], Heat], phase: Phase) -> None:
        def take(heat: Heat) -> None:
            self._heat = heat
            self.marshal.stage(heat.session, heat.scene, phase)
            if self.marshal.playback is None:
                self._show_choices(laps=self.track.is_circuit)
                return
            self.replay_bar.begin()
            if heat.remark:
                self.notify(heat.remark)

        self._in_background(make, take)

    def _in_background(self, make: Callable[[], Made], take: Callable[[Made], object]) -> None:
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
        if marshal.playback and marshal.playback.race.tick >= marshal.playback.ticks:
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
        if self.marshal.phase == Phase.RESULTS:
            del self.series.results[-1:]
        self._keep_unfinished()
        self._prepare_race(Phase.RUNNING)

    def stop(self) -> None:
        """End the race, with results if someone here is done, or leave a replay or a test drive."""
        marshal, session = self.marshal, self.marshal.session
        if session is None:
            return
        done = [session.race.status(car) != "driving" for car in session.players]
        if marshal.racing and not all(done) and (marshal.remote or any(done)):
            marshal.give_up()
        elif self._test_driving:
            self.edit_track()
        elif not marshal.remote:
            self._keep_unfinished()
            if self.series.over:
                self.series = Series(self.choices.series)
            self._prepare_race()

    def _keep_unfinished(self) -> None:
        session = self.marshal.session
        if self.marshal.racing and session is not None and session.race.tick:
            self._keep(session)

    def _keep(self, session: Session) -> bool:
        """Put the race away; return whether it set a personal best."""
        recording = session.recording()
        if recording is None:
            return False
        self.last_recording = recording
        try:
            keep_recent(recording)
            return not self.marshal.remote and keep_if_best(session.race, recording)
        except LudionError as error:
            self.notify(str(error))
            return False

    def _conclude(self) -> None:
        session = self.marshal.session
        assert session is not None
        standings = session.race.standings()
        self.series.results.append(standings)
        is_best, commands = self._keep(session), self.commands
        remark = self.board.caption
        if best := self._heat and self._heat.best:
            time = clock_text((best.steps or 0) / session.race.rules.steps_per_second)
            remark = (
                _("A new personal best! It was {time}.") if is_best else _("Personal best: {time}")
            )
            remark = remark.format(time=time)
        elif is_best:
            remark = _("Your first time on this track: race its ghost in a rematch.")
        buttons = [(_("Rematch"), commands.rematch), (_("Replay"), commands.watch)]
        if self._test_driving:
            buttons.insert(0, (_("Back to the editor"), commands.edit))
        elif self.source == MAZE or not self.series.over:
            buttons.insert(0, (_("Next race"), commands.go))
        self._show_phase()
        self.results = ResultsCard(
            standings, self.series, remark, [] if self.marshal.remote else buttons
        )
        self._over_stage.addWidget(self.results, alignment=Qt.AlignmentFlag.AlignCenter)
        if not self.marshal.remote:
            self.run_finished.emit(np.array(self.marshal.first_players_run, np.int64))
        self.race_over.emit(session)

    # Keeping the widgets up to date.

    def _show_choices(self, laps: bool) -> None:
        self.setup.show_choices(self.choices, self.source, self.seed, self.track, laps)

    def _show_busy(self, busy: bool) -> None:
        self.stage.busy = busy
        self.stage.update()

    def _show_phase(self) -> None:
        marshal = self.marshal
        self._dismiss_results()
        self.stage.problem = self._heat.remark if self._heat else ""
        self.legend.setVisible(marshal.playback is None)
        self.replay_bar.setVisible(marshal.playback is not None)
        self.setup.setEnabled(not marshal.remote)
        if marshal.phase == Phase.RUNNING:
            self.tabs.setCurrentWidget(self.board)
            self.setFocus()
        elif marshal.phase == Phase.READY and self.tabs.currentWidget() is self.board:
            self.tabs.setCurrentWidget(self.setup)
        self.board.caption = self._caption()
        self.commands.update(editing=self._editing)
        for canvas in (self.stage, self.board, self.legend):
            canvas.update()

    def _dismiss_results(self) -> None:
        if self.results is not None:
            self.results.hide()
            self.results.deleteLater()
            self.results = None

    def _caption(self) -> str:
        session, series = self.marshal.session, self.series
        if series.length > 1 and self.marshal.playback is None:
            number = len(series.results) + (self.marshal.phase != Phase.RESULTS)
            return _("Race {number} of {length}").format(number=number, length=series.length)
        return session.race.track.name if session else ""

    def _show_frame(self) -> None:
        self.stage.update()
        self._frames += 1
        if self._frames % _FRAMES_A_BOARD == 0 or self.marshal.phase != Phase.RUNNING:
            self.board.update()

    def set_following(self, follow: bool) -> None:
        """Show a camera for each player, or the whole track."""
        self.stage.follow = follow
        self.stage.update()

    def show_setup(self) -> None:
        """Bring the set-up panel to the front."""
        self.tabs.setCurrentWidget(self.setup)

    def show_best_line(self) -> None:
        """Bring the Best line panel to the front, and the track out from under the results."""
        self._dismiss_results()
        self.tabs.setCurrentWidget(self.best_line)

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
        self._screens.setCurrentWidget(self.editor)
        self.marshal.set_phase(Phase.READY)

    def _leave_editor(self, track: Track, test_drive: bool) -> None:
        self._screens.setCurrentIndex(0)
        if track.digest != self.track.digest or track.name != self.track.name:
            self._set_track(track, OWN)
        self._drawn_track, self._test_driving = self.track, test_drive
        self.series = Series(1 if test_drive else self.choices.series)
        self._prepare_race(Phase.RUNNING if test_drive else Phase.READY)

    # Files.

    def ask_to_open(self) -> None:
        """Ask for a file, and open it."""
        if path := filing.ask_to_open(self):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """Open a track to race on, a race to watch, or a trace to watch or to race against."""
        self._screens.setCurrentIndex(0)
        kind = filing.kind_of(path)
        if kind == "race":
            self._prepare(lambda: heats.race_replay(path), Phase.RUNNING)
        elif kind == "track":
            self._in_background(lambda: load_track(path), self._take_track)
        else:
            beside = filing.track_beside(path)
            self._in_background(
                lambda: (load_trace(path), beside and load_track(beside)),
                lambda read: self._take_trace(path.name.partition(".")[0], *read),
            )

    def _take_track(self, track: Track) -> None:
        self._set_track(track, OWN)
        self._start_over()

    def _take_trace(self, name: str, trace: Trace, track: Track | None) -> None:
        if track is not None:
            self._set_track(track, OWN)
        question = _("What shall “{trace}” do on “{track}”?").format(
            trace=name, track=self.track.name
        )
        answer = dialogs.choose(
            self, question, {"watch": _("Watch it"), "race": _("Race its ghost")}
        )
        if answer is None:
            self._start_over()
        else:
            (self.watch_trace if answer == "watch" else self.race_ghost)(trace, name)

    def watch_last(self) -> None:
        """Watch the last race again."""
        if recording := self.last_recording:
            self._prepare(lambda: heats.race_replay(recording), Phase.RUNNING)

    @property
    def recording(self) -> Recording | None:
        """The race that is being watched, or else the last one that was run."""
        playback = self.marshal.playback
        return (playback and playback.recording()) or self.last_recording

    def save_race(self) -> None:
        """Save the race to a file."""
        if self.recording:
            filing.ask_to_save_race(self, self.recording)

    def export_trace(self) -> None:
        """Save a run of the race as a trace."""
        if self.recording and (path := filing.ask_to_export_trace(self, self.recording)):
            self.notify(_("Saved {name}, with its track beside it.").format(name=path.name))

    def save_track(self) -> None:
        """Save the track to a file."""
        filing.ask_to_save_track(self, self.track)

    # What the window asks of a page.

    def key_changed(self, event: QKeyEvent, down: bool) -> bool:
        """Drive, start the race with an accelerator, or steer a replay."""
        key = event.key()
        if not down:
            self.controls.release(key)
        if self._editing:
            return False
        if self.marshal.playback:
            return down and self.replay_bar.take_key(key)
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
        """The driving keys of each player, and those of a replay."""
        rows = [
            (
                self.controls.name_of(player, action),
                _("{name}: {action}").format(name=name, action=_(title)),
            )
            for player, name in enumerate(self.player_names)
            for action, title in ACTIONS.items()
        ]
        return [*rows, ("← →", _("In a replay: skip")), ("↑ ↓", _("In a replay: faster or slower"))]

    def hidden(self) -> None:
        """Keep a network race going."""
        self.clock.suspend(not self.marshal.remote)

    def confirm_close(self) -> bool:
        """Ask about a track that was drawn and not saved."""
        return self.editor.confirm_loss()

    def shut_down(self) -> None:
        """Keep the race that was under way, and leave it."""
        self._keep_unfinished()
        if self.marshal.session is not None:
            self.marshal.session.close()
