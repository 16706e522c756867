"""For the check, not shipped: closes the window with a given title, and exits as its program does."""

import ctypes
import sys
from ctypes import wintypes

WM_CLOSE, WAIT_AND_QUERY = 0x10, 0x101000
user, kernel = ctypes.windll.user32, ctypes.windll.kernel32
number, status = wintypes.DWORD(), wintypes.DWORD(1)
window = user.FindWindowW(None, sys.argv[1])
if not window:
    sys.exit(f"No window is called {sys.argv[1]}")
user.GetWindowThreadProcessId(window, ctypes.byref(number))
process = kernel.OpenProcess(WAIT_AND_QUERY, False, number)
for _ in range(30):
    # Again, because Qt may replace its window while it starts.
    if window := user.FindWindowW(None, sys.argv[1]):
        user.PostMessageW(window, WM_CLOSE, 0, 0)
    if kernel.WaitForSingleObject(process, 2000) == 0:
        break
kernel.GetExitCodeProcess(process, ctypes.byref(status))
sys.exit(status.value)
