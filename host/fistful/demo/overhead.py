"""The real camera over an emulated table top. Importing this loads OpenCV."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import cv2

from fistful.devices.camera import Camera
from fistful.hosting.lookout import Lookout
from fistful.hosting.station import Station
from fistful.hosting.teacher import Teacher
from fistful.hosting.zones import Drawn
from fistful.kit.tabletop.top import Tabletop
from fistful_vision import Change, DiceReader, Lessons, Throw, Watcher


class _ForgetfulTeacher(Teacher):
    """What is mended in a demo must not join the lessons that were taught with real dice."""

    def __init__(self) -> None:
        self.lessons = Lessons()

    def _save(self) -> None:
        pass


_teacher = cache(_ForgetfulTeacher)
_dice_reader = cache(lambda: DiceReader(_teacher().lessons))


class _SharingCamera(Camera):
    """Readers are big, so all tables use the same ones. Their feeds take turns."""

    def __init__(self, tabletop: Tabletop, tell: Callable[[Throw | Change | str], None]) -> None:
        super().__init__(tabletop.feed, tell, tell, on_change=tell)
        self._watcher = Watcher(_dice_reader(), live=True)


@contextmanager
def watching(tabletop: Tabletop, station: Station) -> Iterator[Camera]:
    """What it reads reaches the station's table before a move on the table top is done."""
    cv2.setNumThreads(1)  # On pictures this small, more threads only spin.

    def hear(news: Throw | Change | str) -> None:
        if isinstance(news, Throw):
            lookout.saw(news)
        elif isinstance(news, Change):
            lookout.saw_cards(news)
        else:
            station.camera_says(news)

    loop = asyncio.get_running_loop()

    def tell(news: Throw | Change | str) -> None:
        loop.call_soon_threadsafe(hear, news)

    camera = _SharingCamera(tabletop, tell)
    lookout = Lookout(camera, _teacher(), station, None)
    lookout.draw(list(_zones(tabletop)))
    camera.start()
    tabletop.rest()
    try:
        yield camera
    finally:
        tabletop.feed.close()
        camera.stop()


def _zones(tabletop: Tabletop) -> Iterator[Drawn]:
    cloth = tabletop.cloth
    for use, box in ("dice", cloth.tray), ("countdown", cloth.strip):
        if box:
            yield Drawn.model_validate({"use": use, **cloth.share(box)})
