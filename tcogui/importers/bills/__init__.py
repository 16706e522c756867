from tcogui.importers.glimpse import Glimpse
from tcogui.importers.preview import Preview, Request


def recognises(glimpse: Glimpse) -> int:
    return 0


def read(request: Request) -> Preview:
    raise NotImplementedError
