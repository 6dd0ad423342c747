// Where files on Windows are unlike those elsewhere.
#include "core/base/base.h"
#include "os/descriptor.h"

#ifdef _WIN32

#include "util/strings.h"

#include <string.h>

typedef struct {
    wchar_t text[sizeof(NativePath) / 3];
} WidePath;

// Empty if it is too long, which every call then refuses.
static WidePath widen(const char *path)
{
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, COUNT_OF(wide.text)))
        wide.text[0] = 0;
    return wide;
}

NativePath full_path(const char *path)
{
    NativePath full = {""};
    WidePath wide;
    DWORD length = GetFullPathNameW(widen(path).text, COUNT_OF(wide.text), wide.text, NULL);
    if (length > 0 && length < COUNT_OF(wide.text))
        WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, full.text, sizeof full.text, NULL, NULL);
    return full;
}

NativePath native_path(const char *path)
{
    enum { LONGEST_PLAIN = 240 }; // a folder must leave room for a short name
    NativePath native = {""}, full = full_path(path);
    bool is_plain = strlen(full.text) <= LONGEST_PLAIN || string_starts(full.text, "\\\\?\\");
    bool is_share = full.text[0] == '\\';
    if (!is_plain)
        strcpy(native.text, is_share ? "\\\\?\\UNC" : "\\\\?\\");
    strncat(native.text, is_plain ? path : full.text + is_share,
            sizeof native.text - 1 - strlen(native.text));
    return native;
}

bool path_has_hidden_attribute(const char *path)
{
    DWORD attributes = GetFileAttributesW(widen(native_path(path).text).text);
    return attributes & FILE_ATTRIBUTE_HIDDEN;
}

bool file_is_held_by_writer(const char *path)
{
    HANDLE file = CreateFileW(widen(native_path(path).text).text, GENERIC_READ,
                              FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

#else

bool path_has_hidden_attribute(const char *path)
{
    (void)path;
    return false;
}

bool file_is_held_by_writer(const char *path)
{
    (void)path;
    return false;
}

#endif
