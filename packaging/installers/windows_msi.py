"""The .msi, which IT installs for every user of a machine."""

import uuid
from pathlib import Path
from xml.etree import ElementTree

from installers.common import PACKAGING, VERSION, run

_WIX = "http://schemas.microsoft.com/wix/2006/wi"
# It ties the versions together: never change it.
_UPGRADE_CODE = "7C1B5E52-3D0A-4F6B-9B67-52A4E1C8D903"
_WHAT_WIXL_LACKS = (
    # It ignores IncludeMaximum (512), by which a rebuild of the same version replaces the first.
    "DELETE FROM `Upgrade` WHERE `ActionProperty` = 'OLDER'",
    "INSERT INTO `Upgrade` (`UpgradeCode`, `VersionMin`, `VersionMax`, `Attributes`, "
    f"`ActionProperty`) VALUES ('{{{_UPGRADE_CODE}}}', '0.0.0', '{VERSION}', 768, 'OLDER')",
    # It has no element for the PATH. "=-*" is: set on install, remove on uninstall, for everyone.
    "CREATE TABLE `Environment` (`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL "
    "LOCALIZABLE, `Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL "
    "PRIMARY KEY `Environment`)",
    "INSERT INTO `Environment` (`Environment`, `Name`, `Value`, `Component_`) "
    "VALUES ('Path', '=-*PATH', '[~];[INSTALLDIR]', 'Shell')",
    "INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) "
    "VALUES ('RemoveEnvironmentStrings', 3300)",
    "INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) "
    "VALUES ('WriteEnvironmentStrings', 5200)",
)


def build_msi(app: Path, icon: Path, publisher: str, target: Path) -> None:
    ElementTree.register_namespace("", _WIX)
    product = ElementTree.parse(PACKAGING / "windows" / "product.wxs")
    feature = product.find(".//{*}Feature")

    def identity(path: Path) -> uuid.UUID:
        return uuid.uuid5(uuid.NAMESPACE_URL, f"tcogui/{VERSION}/{path.relative_to(app)}")

    def add(parent: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
        return ElementTree.SubElement(parent, f"{{{_WIX}}}{tag}", attributes)

    # A component for each folder installs far faster than one for each file. It is safe because
    # an upgrade removes the old version first.
    def describe(folder: Path, directory: ElementTree.Element) -> None:
        entries = sorted(folder.iterdir())
        if files := [entry for entry in entries if entry.is_file()]:
            guid = identity(folder)
            name = f"c{guid.hex}"
            component = add(directory, "Component", Id=name, Guid=str(guid).upper(), Win64="yes")
            add(feature, "ComponentRef", Id=name)
            for file in files:
                source = str(file.relative_to(app.parent))
                add(component, "File", Id=f"f{identity(file).hex}", Name=file.name, Source=source)
            component[0].set("KeyPath", "yes")
        for entry in entries:
            if entry.is_dir():
                name = f"d{identity(entry).hex}"
                describe(entry, add(directory, "Directory", Id=name, Name=entry.name))

    describe(app, product.find(".//{*}Directory[@Id='INSTALLDIR']"))
    source = app.with_name("product.wxs")
    product.write(source, encoding="utf-8", xml_declaration=True)
    values = {"VERSION": VERSION, "PUBLISHER": publisher, "ICON": icon.relative_to(app.parent)}
    values["UPGRADE_CODE"] = _UPGRADE_CODE
    defines = [word for name, value in values.items() for word in ("-D", f"{name}={value}")]
    run("wixl", "-a", "x64", *defines, "-o", target, source.name, cwd=app.parent)
    run("msibuild", target, *(word for query in _WHAT_WIXL_LACKS for word in ("-q", query)))
