/* The application's program: `python -I -B -m tcogui`, within this process, so that Finder and
   the Dock see tcogui. It includes no header, so that it also compiles without Apple's SDK. */

typedef __SIZE_TYPE__ size_t;
typedef __WCHAR_TYPE__ wchar_t;

int _NSGetExecutablePath(char *path, unsigned *size);
char *realpath(const char *path, char *resolved);
char *strrchr(const char *text, int letter);
char *strcpy(char *to, const char *from);
wchar_t *Py_DecodeLocale(const char *text, size_t *size);
void Py_SetPythonHome(const wchar_t *home);
int Py_BytesMain(int count, char **words);

#define LONGEST_PATH 4096
#define HOME "/../Resources/python"

int main(int count, char **words) {
    char called[LONGEST_PATH], path[LONGEST_PATH + sizeof HOME], home[LONGEST_PATH];
    unsigned size = sizeof called;
    if (_NSGetExecutablePath(called, &size) || !realpath(called, path)) return 1;
    strcpy(strrchr(path, '/'), HOME);
    if (!realpath(path, home)) return 1;
    Py_SetPythonHome(Py_DecodeLocale(home, 0));

    /* -B, because a file written into the application would break its signature. */
    char *all[count + 4];
    all[0] = words[0], all[1] = "-IB", all[2] = "-m", all[3] = "tcogui";
    for (int place = 1; place <= count; place++) all[place + 3] = words[place];
    return Py_BytesMain(count + 3, all);
}
