"""user_path.py add|remove FOLDER: edits the user's PATH, which NSIS would cut short if long."""

import sys
import winreg

action, folder = sys.argv[1:]
access = winreg.KEY_READ | winreg.KEY_WRITE
with winreg.CreateKeyEx(winreg.HKEY_CURRENT_USER, "Environment", access=access) as key:
    try:
        before, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        before, kind = "", winreg.REG_EXPAND_SZ
    entries = before.split(";") if before else []
    others = [entry for entry in entries if entry.lower() != folder.lower()]
    if action == "add" and others == entries:
        winreg.SetValueEx(key, "Path", 0, kind, ";".join([*entries, folder]))
    elif action == "remove" and others != entries:
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(others))
