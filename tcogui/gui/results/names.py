"""Long names, cut to fit."""

from tcogui.model.results import Results

_SHORTEST_PART = 20


def shortened(name: str, most: int) -> str:
    """Cut in the middle, since long names often differ only at the end; between words if it can."""
    name = " ".join(name.split())
    if len(name) <= most:
        return name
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
