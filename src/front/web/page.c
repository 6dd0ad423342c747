#include "front/web/page.h"

#include "debug/inspect/json.h"
#include "front/web/inspector.h"
#include "os/file.h"
#include "os/process.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

// A run takes the place of this line, in which the blank page has the built-in demo.
static const char run_marker[] = "<!-- run -->";

static const char *find_marker(Bytes blank)
{
    return memory_find(blank.data, blank.size, run_marker, strlen(run_marker));
}

#ifdef OCS_EMBEDDED_PAGE
extern const uint8_t builtin_page[];
extern const size_t builtin_page_size;

bool page_read_blank(Bytes *blank, Error *error)
{
    (void)error;
    *blank = bytes_copy(builtin_page, builtin_page_size);
    return true;
}
#else
bool page_read_blank(Bytes *blank, Error *error)
{
    static const char *const places[] = {"inspector.html", "../share/ocsemu/inspector.html",
                                         "../build-web/inspector.html"};
    char *folder = path_of_program_folder(), *path = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !(path && path_exists(path)); i++) {
        free(path);
        path = path_join(folder, places[i]);
    }
    *blank = (Bytes){0};
    bool ok =
        path_exists(path)
            ? file_read(path, blank, error) &&
                  (find_marker(*blank) || FAIL(error, "%s is not the inspector's blank page", path))
            : FAIL(error, "this build has no inspector page; 'tools/build web' makes it, with "
                          "Emscripten and npm, and the release packages include it");
    free(path);
    free(folder);
    return ok;
}
#endif

// ---- The text

static void add_bytes(StringBuilder *html, const char *id, Bytes bytes)
{
    string_add(html, "<script type=\"text/plain\" id=\"%s\">", id);
    string_add_base64(html, bytes);
    string_add(html, "</script>\n");
}

// With no '<' in it, no name or logged text can end its element.
static void add_manifest(StringBuilder *html, const json_t *manifest)
{
    char *text = json_dumps(manifest, JSON_COMPACT | JSON_ENSURE_ASCII), *rest = text;
    string_add(html, "<script type=\"application/json\" id=\"manifest\">");
    for (const char *part; (part = string_next_field(&rest, "<"));)
        string_add(html, "%s%s", part, rest ? "\\u003c" : "");
    string_add(html, "</script>\n");
    free(text);
}

// The opening frame, to show until the emulator has got there. Returns its checksum.
static json_t *add_poster(StringBuilder *html, Debugger *debugger, int64_t frame)
{
    Picture picture = {0};
    Moment present = debugger_leave_present(debugger);
    bool is_finished = frame < ocs_frame_count(debugger->machine);
    if (is_finished)
        debugger_run(debugger, goal_travel_to_frame(frame + 1));
    picture_from_machine(&picture, debugger->machine);
    debugger_return_to_present(debugger, present);
    Bytes png = picture_compact_png(&picture);
    add_bytes(html, "poster", png);
    json_t *checksum = is_finished ? json_integer(picture_checksum(&picture)) : json_null();
    bytes_free(&png);
    picture_free(&picture);
    return checksum;
}

static void add_run(StringBuilder *html, Debugger *debugger, const PageSettings *settings,
                    const Bundle *bundle)
{
    json_object_update_new(
        bundle->manifest,
        json_of_members((const JsonMember[]){
            {"frames", json_integer(settings->frames)},
            {"at", beam_json(&settings->at)},
            {"pixel", settings->has_pixel ? json_pack("[ii]", settings->x, settings->y) : NULL},
            {"survey", settings->survey ? survey_json(settings->survey) : NULL},
            {"checksum", settings->plays ? NULL : add_poster(html, debugger, settings->at.frame)},
            {"plays", json_boolean(settings->plays)},
            {0}}));
    add_manifest(html, bundle->manifest);
    for (size_t i = 0; i < bundle->files.count; i++) {
        char id[32] = "";
        APPEND(id, "file-%u", (unsigned)i);
        add_bytes(html, id, bundle->files.items[i]);
    }
}

// ---- The file

static void list_files(StringBuilder *told, const Bundle *bundle)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        const json_t *entry = json_array_get(json_object_get(bundle->manifest, "files"), i);
        char *name = string_copy(json_string_value(json_object_get(entry, "name")));
        text_make_printable(name);
        if (json_is_true(json_object_get(entry, "missing")))
            string_add(told, "  The page will ask for %s; --with-rom puts it in.\n", name);
        else
            string_add(told, "  %-10s  %s\n", json_string_value(json_object_get(entry, "role")),
                       name);
        free(name);
    }
}

static char *private_path(Error *error)
{
    char *folder = folder_make_private(error);
    char *path = folder ? path_join(folder, "inspector.html") : NULL;
    free(folder);
    return path;
}

bool page_write(Bytes blank, Debugger *debugger, const PageSettings *settings, const char *path,
                StringBuilder *told, Error *error)
{
    char *target = path ? string_copy(path) : private_path(error);
    if (!target)
        return false;
    Bundle bundle = bundle_pack(debugger, settings->contents);
    StringBuilder html = {0};
    size_t head = find_marker(blank) - (const char *)blank.data, tail = head;
    while (tail < blank.size && blank.data[tail] != '\n')
        tail++;
    string_add_bytes(&html, blank.data, head);
    add_run(&html, debugger, settings, &bundle);
    string_add_bytes(&html, blank.data + tail, blank.size - tail);

    bool ok = output_save(target, html.text, html.length, error);
    if (ok && !path && !process_open_document(target, error))
        ok = FAIL(error, "%s; the page is %s", error->text, target);
    if (ok) {
        text_make_printable(target);
        string_add(told, "%s (%.1f MB) opens on frame %lld, and holds:\n", target,
                   (double)html.length / 1e6, (long long)settings->at.frame);
        list_files(told, &bundle);
    }
    bundle_free(&bundle);
    free(html.text);
    free(target);
    return ok;
}
