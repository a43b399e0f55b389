from PySide6.QtCore import QPoint, Qt

from ludion.gui import dialogs
from ludion.gui.race.marshal import Phase
from ludion.race import load_track
from tests.gui.race.playing import play, ready

Key = Qt.Key


def drag(qtbot, easel, start, end):
    start, end = (QPoint(*map(round, easel.view.to_screen(at))) for at in (start, end))
    qtbot.mousePress(easel, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(easel, end)
    qtbot.mouseRelease(easel, Qt.MouseButton.LeftButton, pos=end)


def test_a_track_is_drawn_test_driven_and_saved(page, qtbot, tmp_path, monkeypatch):
    page.commands.edit.trigger()
    editor, easel = page.editor, page.editor.easel
    qtbot.keyClick(page, Key.Key_N)
    drag(qtbot, easel, (70, 390), (400, 390))
    qtbot.waitUntil(lambda: "no goal" in editor.verdict.text(), timeout=60_000)
    qtbot.keyClick(page, Key.Key_G)
    drag(qtbot, easel, (300, 300), (300, 450))
    qtbot.keyClick(page, Key.Key_S)
    drag(qtbot, easel, (100, 390), (150, 390))
    qtbot.waitUntil(lambda: editor.verdict.text() == "Ready to race.", timeout=60_000)

    qtbot.keyClick(page, Key.Key_T)
    race = ready(page, qtbot).race
    qtbot.keyPress(page, Key.Key_Up)
    play(page, 30)
    assert page.marshal.phase == Phase.RESULTS and [s.status for s in race.standings()] == [
        "finished"
    ]
    qtbot.keyClick(page, Key.Key_Escape)
    assert editor.isVisible() and easel.draft.unsaved

    monkeypatch.setattr(dialogs, "choose", lambda *_: None)
    assert not page.confirm_close()
    monkeypatch.setattr(dialogs, "choose", lambda *_: "save")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "mine.trk")
    assert page.confirm_close()
    assert load_track(tmp_path / "mine.trk").digest == race.track.digest
    assert abs(race.track.start[0] - 150) <= 1
