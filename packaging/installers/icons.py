"""Draw the icon in the forms that each system wants."""

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers import places


def draw() -> None:
    renderer = QSvgRenderer(str(places.ICON))
    for size in (*places.MENU_ICON_SIZES, 1024):
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            renderer.render(painter)
        image.save(str(places.icon(size)))
    with Image.open(places.icon(256)) as largest:
        largest.save(places.WINDOWS_ICON)
