// What page/worker.ts calls. It writes files and a request into the room that it is given, has the
// request answered, and copies out the answer's two parts: JSON and bytes.
#include "front/web/inspector.h"

#include <stdlib.h>
#include <string.h>

static Bytes request, parts[2];

static Inspector *the_inspector(void)
{
    static Inspector *inspector;
    if (!inspector) {
        json_object_seed(1); // or jansson would look for /dev/urandom
        inspector = inspector_create();
    }
    return inspector;
}

uint8_t *web_add_file(size_t size)
{
    return inspector_add_file(the_inspector(), size);
}

uint8_t *web_request(size_t size)
{
    request = (Bytes){memory_resize(request.data, size), size};
    return request.data;
}

void web_answer(void)
{
    Inspector *inspector = the_inspector();
    bytes_free(&parts[0]);
    bytes_free(&parts[1]);
    json_t *values = json_loadb((const char *)request.data, request.size, 0, NULL);
    json_t *answer = inspector_answer(inspector, values, &parts[1]);
    char *text = json_dumps(answer, JSON_COMPACT);
    parts[0] = (Bytes){(uint8_t *)text, strlen(text)};
    json_decref(answer);
    json_decref(values);
}

const uint8_t *web_part(unsigned index)
{
    return parts[index].data;
}

size_t web_part_size(unsigned index)
{
    return parts[index].size;
}
