// The page's face: JSON requests in, views out. page/protocol.ts lists them.
#ifndef OCS_FRONT_WEB_INSPECTOR_H
#define OCS_FRONT_WEB_INSPECTOR_H

#include "formats/picture.h"
#include "front/web/bundle.h"

typedef struct Inspector Inspector;

Inspector *inspector_create(void);
void inspector_destroy(Inspector *inspector);

// Makes room for a file of the next `open` request.
uint8_t *inspector_add_file(Inspector *inspector, size_t size);

// An object, which has only an "error" if the request was refused. Pictures, slots and sound go
// into `bytes`. The caller frees both.
json_t *inspector_answer(Inspector *inspector, json_t *request, Bytes *bytes);

// By which the page knows that it shows what the command saw.
uint32_t picture_checksum(const Picture *picture);

#endif
