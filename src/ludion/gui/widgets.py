"""Small widgets in the house style."""

import html
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QLabel, QPushButton, QWidget

from ludion.gui import dialogs, theme


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as HTML. `role` picks a look from the style sheet."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    return result


def plain_tip(text: str) -> str:
    """Make `text` safe for a tooltip, which Qt always reads as HTML if it can."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def button(
    text: str, slot: Callable[[], object], *, icon: str = "", primary: bool = False, tip: str = ""
) -> QPushButton:
    """A button that calls `slot`, shows its errors, and leaves the keyboard to the game."""
    result = QPushButton(text)
    result.setProperty("primary", primary)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAutoDefault(False)
    result.setToolTip(tip or text)
    if icon:
        theme.set_icon(result, icon)

    def run() -> None:
        with dialogs.reporting(result):
            slot()

    result.clicked.connect(run)
    return result


def panel() -> QFrame:
    """A rounded card to group controls on."""
    result = QFrame()
    result.setProperty("role", "panel")
    return result


class NumberField(QDoubleSpinBox):
    """A number field that takes a decimal comma or a decimal point, in any language."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        locale = QLocale()
        options = QLocale.NumberOption
        locale.setNumberOptions(options.OmitGroupSeparator | options.RejectGroupSeparator)
        self.setLocale(locale)
        self.setKeyboardTracking(False)

    def validate(self, text: str, position: int) -> Any:
        """Judge the text as if it had the locale's decimal mark."""
        return super().validate(self._localised(text), position)

    def valueFromText(self, text: str) -> float:
        """Read the text as if it had the locale's decimal mark."""
        return super().valueFromText(self._localised(text))

    def _localised(self, text: str) -> str:
        mark = self.locale().decimalPoint()
        number = text.removesuffix(self.suffix())
        return number.replace(",", mark).replace(".", mark) + text[len(number) :]
