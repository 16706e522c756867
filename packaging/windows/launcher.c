/* Runs `python -m tcogui` in this process, so that Windows shows tcogui's own name and icon.
   Built twice: tcogui.exe for the command line, and with WINDOW as tcoguiw.exe, with no console. */
#define _WIN32_WINNT 0x0A00
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

static int complain(const wchar_t *message) {
#ifdef WINDOW
    MessageBoxW(NULL, message, L"tcogui", MB_ICONERROR);
#else
    fwprintf(stderr, L"%ls\n", message);
#endif
    return 1;
}

int wmain(int count, wchar_t **words) {
    static wchar_t path[LONGEST_PATH + 64];
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wcscpy(wcsrchr(path, L'\\'), L"\\tcogui-runtime");
    AddDllDirectory(path);
    wcscat(path, L"\\python312.dll");
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    if (!run)
        return complain(L"Some of tcogui's files are missing or blocked. Install it again.");

    /* UTF-8 keeps every name whole in redirected output. */
    wchar_t *start[] = {words[0], L"-I", L"-B", L"-Xutf8", L"-m", L"tcogui"};
    int fixed = sizeof start / sizeof *start;
    wchar_t **all = calloc(fixed + count, sizeof *all);
    memcpy(all, start, sizeof start);
    memcpy(all + fixed, words + 1, (count - 1) * sizeof *all);
    int status = run(fixed + count - 1, all);
#ifdef WINDOW
    if (status)
        complain(L"tcogui stopped with an error. To see the cause, run this in a Command Prompt:\n\n"
                 L"tcogui --self-check");
#endif
    return status;
}
