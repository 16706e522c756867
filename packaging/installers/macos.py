"""Builds the .app and, on a Mac, signs it and puts it in a .dmg. See macos_signing for credentials."""

import os
import plistlib
import shutil
import sys
from pathlib import Path

from PIL import Image

from installers.common import (
    PACKAGING,
    PIP_INSTALL,
    REQUIREMENTS,
    ROOT,
    VERSION,
    fresh_folder,
    publish,
    run,
)
from installers.conda_python import python_for
from installers.macos_signing import IDENTIFIER, notarise, sign_application, sign_image, signer
from installers.unix_python import PYTHON, assemble, compile_bytecode

ON_A_MAC = sys.platform == "darwin"
IMAGE = f"tcogui-{VERSION}-macos-arm64.dmg"
# What Qt's libraries ask for.
OLDEST_MACOS = "14.4"
LIBRARY = f"lib/lib{PYTHON}.dylib"
_SCENARIO = f"{IDENTIFIER}.scenario"
_INFO = {
    "CFBundleName": "tcogui",
    "CFBundleIdentifier": IDENTIFIER,
    "CFBundleExecutable": "tcogui",
    "CFBundleIconFile": "tcogui.icns",
    "CFBundleInfoDictionaryVersion": "6.0",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.finance",
    "LSMinimumSystemVersion": OLDEST_MACOS,
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "tcogui scenario",
            "CFBundleTypeIconFile": "tcogui.icns",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_SCENARIO],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _SCENARIO,
            "UTTypeDescription": "tcogui scenario",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["tco"]},
        }
    ],
}


def _write_icon(target: Path, work: Path) -> None:
    """Drawn by this machine's build of the pinned Qt, within the margin that Apple's icons have."""
    qt, picture = work / "qt", work / "icon.png"
    run(*PIP_INSTALL, "--target", qt, "--require-hashes", "-r", REQUIREMENTS)
    draw = (PACKAGING / "macos" / "draw_icon.py", ROOT / "resources" / "icons" / "app.svg", picture)
    run(sys.executable, *draw, env={**os.environ, "PYTHONPATH": str(qt)})
    Image.open(picture).save(target)


def _compile_launcher(target: Path, prefix: Path) -> None:
    # Elsewhere there is no libSystem to link to, so its few functions are found at start-up.
    without_sdk = ("-fuse-ld=lld", "-nostdlib", "-Wl,-undefined,dynamic_lookup")
    run(
        "clang",
        f"--target=arm64-apple-macos{OLDEST_MACOS}",
        *(() if ON_A_MAC else (*without_sdk, "-mlinker-version=600")),
        *("-O2", "-Wall", "-Werror", "-Wl,-rpath,@executable_path/../Resources/python/lib"),
        *(PACKAGING / "macos" / "launcher.c", prefix / LIBRARY, "-o", target),
    )


def _restore_framework_links(framework: Path) -> None:
    """A wheel cannot hold symbolic links, and codesign refuses a framework without them."""
    shutil.rmtree(framework / "Resources")
    (framework / "Versions" / "Current").symlink_to("A")
    for name in ("Resources", framework.stem):
        (framework / name).symlink_to(f"Versions/Current/{name}")


def build_application(application: Path, work: Path) -> None:
    contents = application / "Contents"
    prefix = contents / "Resources" / "python"
    (contents / "MacOS").mkdir(parents=True)
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = OLDEST_MACOS
    assemble(prefix, work, "osx-arm64", "aarch64-apple-darwin", LIBRARY)
    for framework in list(prefix.rglob("*.framework")):
        _restore_framework_links(framework)
    python_for("osx-arm64" if ON_A_MAC else "linux-64", work / "python")
    compile_bytecode(prefix, work / "python" / "bin" / PYTHON)
    _compile_launcher(contents / "MacOS" / "tcogui", prefix)
    _write_icon(contents / "Resources" / "tcogui.icns", work)
    (contents / "Info.plist").write_bytes(plistlib.dumps(_INFO))
    shutil.copy(ROOT / "LICENSE", contents / "Resources")


def main() -> None:
    from installers.macos_check import inspect

    os.umask(0o022)
    work = fresh_folder("macos")
    application = work / "volume" / "tcogui.app"
    build_application(application, work)
    if not ON_A_MAC:
        inspect(application)
        return
    with signer() as identity:
        sign_application(application, identity)
        inspect(application)
        (application.parent / "Applications").symlink_to("/Applications")
        layout = ("-volname", "tcogui", "-fs", "HFS+", "-format", "ULMO")
        run("hdiutil", "create", *layout, "-srcfolder", application.parent, work / IMAGE)
        sign_image(work / IMAGE, identity)
    notarise(work / IMAGE)
    publish(work / IMAGE)


if __name__ == "__main__":
    main()
