// Makes disk images, executables and archives. All is freed when a scratch test ends.
#ifndef OCS_TESTS_PACKING_H
#define OCS_TESTS_PACKING_H

#include "util/memory.h"

enum { PACK_ADF_SIZE = 901120, PACK_BOOT_BLOCK_SIZE = 1024 };

// A list of these ends with {0}.
typedef struct {
    const char *name;
    Bytes bytes;
} PackedFile;

// For code as an argument: WORDS(0x7000, 0x4E75).
#define WORDS(...)                                                                                 \
    pack_words((const uint16_t[]){__VA_ARGS__}, sizeof((uint16_t[]){__VA_ARGS__}) / 2)

Bytes pack_words(const uint16_t *words, size_t count);
Bytes pack_text(const char *text);
Bytes pack_zeros(size_t size);
void pack_append(Bytes *bytes, Bytes more); // these bytes are the caller's to free

Bytes pack_disk(Bytes boot_code, size_t size); // with a good checksum
Bytes pack_rom(Bytes code);                    // 256K, which starts with the code
Bytes pack_executable(Bytes code);

Bytes pack_gzip(Bytes bytes);
Bytes pack_dms(Bytes disk);
Bytes pack_zip(const PackedFile *files); // with the sizes after the data, as macOS writes them
Bytes pack_lha(const PackedFile *files);
Bytes pack_lha_entry(PackedFile file, int level, const char *method, Bytes packed);

void pack_save(const char *path, Bytes bytes);

#endif
