"""draw_icon.py ICON.svg OUT.png"""

import sys

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
image.fill(0)
with QPainter(image) as painter:
    QSvgRenderer(sys.argv[1]).render(painter, QRectF(100, 100, 824, 824))
image.save(sys.argv[2])
