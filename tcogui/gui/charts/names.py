"""Long names, cut to fit."""

from collections.abc import Iterable

from tcogui.model.results import Results

_SHORTEST_PART = 20
# How the ready-made options' names begin.
_USUAL_START = ["Move", "to"]


def shortened(name: str, most: int, among: Iterable[str] = ()) -> str:
    """Opening words that it shares with the names it stands among go first, then its middle."""
    words = name.split()
    rest = name = " ".join(words)
    if len(name) <= most:
        return name
    others = [each for other in among if (each := other.split()) != words]
    if words[:2] == _USUAL_START:
        others.append(_USUAL_START)
    for count in range(1, len(words)):
        start, end = words[:count], words[count:]
        shared = any(other[:count] == start for other in others)
        if not shared or any(other[-len(end) :] == end for other in others):
            break
        if end[0] != "to":
            rest = " ".join(end)
            if len(rest) < most:
                return f"…{rest}"
    return _without_middle(name, most) if rest == name else f"…{_without_middle(rest, most - 1)}"


def short_option(results: Results, name: str, most: int) -> str:
    return shortened(name, most, (option.name for option in results.options))


def _without_middle(name: str, most: int) -> str:
    """Long names often differ only at the end. It cuts between words if it can."""
    room = most // 2
    tail = name[-room - 1 :].partition(" ")[2] or name[-room:]
    room = most - len(tail) - 1
    head = name[: room + 1].rpartition(" ")[0]
    return f"{head if len(head) > room // 3 else name[:room].rstrip()}…{tail}"


def short_path(path: str, most: int) -> str:
    """Of “option › contract › input”, the longest names give way first."""
    parts = path.split(" › ")
    for longest in range(most, _SHORTEST_PART - 1, -4):
        path = " › ".join(shortened(part, longest) for part in parts)
        if len(path) <= most:
            break
    return shortened(path, most)


def with_short_names(results: Results, sentence: str, most: int) -> str:
    for option in results.options:
        sentence = sentence.replace(f"“{option.name}”", f"“{shortened(option.name, most)}”")
    return sentence
