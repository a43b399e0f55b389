import pytest

from tests.gui.race.playing import ready


@pytest.fixture
def page(open_page, qtbot):
    """The race's page, with its first race ready."""
    page = open_page("race")
    ready(page, qtbot)
    return page
