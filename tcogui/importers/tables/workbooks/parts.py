"""The parts of an Office file, which name each other by relationships."""

import posixpath
from xml.etree import ElementTree
from zipfile import ZipFile


def related_parts(archive: ZipFile, part: str) -> dict[str, str]:
    """The names in the archive of the parts that `part` refers to, by their ids."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    if listing not in archive.NameToInfo:
        return {}
    return {
        link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip(
            "/"
        )
        for link in ElementTree.fromstring(archive.read(listing))
    }
