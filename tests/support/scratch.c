#include "support/scratch.h"

#include "os/descriptor.h"
#include "os/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *root;

// The shell's output is kept in the root, and the test works in a folder below it.
int scratch_enter(void **state)
{
    (void)state;
    guard_forget();
    uv_fs_t request;
    int failure = uv_fs_mkdtemp(NULL, &request, OCS_BINARY_DIR "/scratch-XXXXXX", NULL);
    root = string_copy(request.path);
    uv_fs_req_cleanup(&request);
    return failure || uv_chdir(root) || !path_make_folders("work/.", &(Error){""}) ||
           uv_chdir("work");
}

static int remove_tree(const char *path)
{
    uv_fs_t request;
    if (path_is_link(path) || !path_is_folder(path))
        return request_done(&request, uv_fs_unlink(NULL, &request, native_path(path).text, NULL));
    request_done(&request, uv_fs_chmod(NULL, &request, native_path(path).text, 0700, NULL));
    StringList names;
    folder_list(path, &names, &(Error){""});
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(path, names.items[i]);
        remove_tree(inner);
        free(inner);
    }
    string_list_free(&names);
    return request_done(&request, uv_fs_rmdir(NULL, &request, native_path(path).text, NULL));
}

int scratch_leave(void **state)
{
    (void)state;
    scratch_free_kept();
    int failure = uv_chdir(OCS_BINARY_DIR) || remove_tree(root);
    free(root);
    return failure;
}

void scratch_write(const char *path, const void *data, size_t size)
{
    Error error;
    guard_forget();
    if (!output_save(path, data, size, &error))
        fail_msg("%s", error.text);
}

void scratch_write_text(const char *path, const char *text)
{
    scratch_write(path, text, strlen(text));
}

// Ends with a zero that is not counted, so that it is a string too.
Bytes scratch_read(const char *path)
{
    Bytes bytes = {0};
    Error error;
    if (!file_peek(path, &bytes, &error))
        fail_msg("%s", error.text);
    bytes_append(&bytes, "", 1);
    bytes.size--;
    return scratch_keep(bytes);
}

const char *scratch_read_text(const char *path)
{
    return (const char *)scratch_read(path).data;
}
